// tilefuzz repro, format 1
// signature: compiler-crash in ttnn-greedy-memory-layout-propagation:
// signature: Floating point exception [stablehlo convolution padding
// signature: rhs_dilation]
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81 optimization_level=1
// arg0: 0.0*12
// arg1: 0.0*18
module {
  func.func public @main(%arg0: tensor<2x1x3x2xf32>, %arg1: tensor<3x2x3x1xf32>) -> tensor<2x3x1x1xf32> {
    %0 = "stablehlo.convolution"(%arg0, %arg1) {batch_group_count = 1 : i64, dimension_numbers = #stablehlo.conv<[b, f, 0, 1]x[o, 1, 0, i]->[b, f, 0, 1]>, feature_group_count = 1 : i64, lhs_dilation = array<i64: 1, 1>, padding = dense<[[1, 1], [0, 0]]> : tensor<2x2xi64>, rhs_dilation = array<i64: 2, 1>, window_reversal = array<i1: false, false>, window_strides = array<i64: 1, 1>} : (tensor<2x1x3x2xf32>, tensor<3x2x3x1xf32>) -> tensor<2x3x1x1xf32>
    return %0 : tensor<2x3x1x1xf32>
  }
}
