// tilefuzz repro, format 1
// signature: compiler-crash in ttnn-greedy-memory-layout-propagation:
// signature: Floating point exception [stablehlo convolution padding]
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81 optimization_level=1
// arg0: 0.0*8
// arg1: 0.0*16
module {
  func.func public @main(%arg0: tensor<2x1x2x2xf32>, %arg1: tensor<2x2x2x2xf32>) -> tensor<2x1x2x1xf32> {
    %0 = "stablehlo.convolution"(%arg0, %arg1) {batch_group_count = 1 : i64, dimension_numbers = #stablehlo.conv<[f, 0, b, 1]x[0, i, 1, o]->[f, 0, b, 1]>, feature_group_count = 1 : i64, lhs_dilation = array<i64: 1, 1>, padding = dense<[[0, 1], [0, 0]]> : tensor<2x2xi64>, precision_config = [#stablehlo<precision DEFAULT>, #stablehlo<precision DEFAULT>], rhs_dilation = array<i64: 1, 1>, window_reversal = array<i1: false, false>, window_strides = array<i64: 1, 1>} : (tensor<2x1x2x2xf32>, tensor<2x2x2x2xf32>) -> tensor<2x1x2x1xf32>
    return %0 : tensor<2x1x2x1xf32>
  }
}
