// tilefuzz repro, format 1
// signature: compiler-crash in ttnn-greedy-memory-layout-propagation:
// signature: Segmentation fault [stablehlo convolution lhs_dilation
// signature: padding rhs_dilation]
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81 optimization_level=1
// arg0: 0.0*2
// arg1: 0.0*2048
module {
  func.func public @main(%arg0: tensor<1x1x1x2xf32>, %arg1: tensor<1x2x2x512xf32>) -> tensor<1022x1x3x1xf32> {
    %0 = "stablehlo.convolution"(%arg0, %arg1) {batch_group_count = 1 : i64, dimension_numbers = #stablehlo.conv<[1, b, 0, f]x[o, i, 0, 1]->[1, b, 0, f]>, feature_group_count = 1 : i64, lhs_dilation = array<i64: 1, 2>, padding = dense<[[2, 2], [1022, 1021]]> : tensor<2x2xi64>, rhs_dilation = array<i64: 2, 2>, window_reversal = array<i1: false, false>, window_strides = array<i64: 1, 1>} : (tensor<1x1x1x2xf32>, tensor<1x2x2x512xf32>) -> tensor<1022x1x3x1xf32>
    return %0 : tensor<1022x1x3x1xf32>
  }
}
