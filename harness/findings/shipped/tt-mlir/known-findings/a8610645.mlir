// tilefuzz repro, format 1
// signature: verifier-error in ttir-fusing: 'ttir.add' op result shape
// signature: N doesn't match expected shape after broadcasting N
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 0.0*6
// arg1: 0.0*9
// arg2: 0.0*2
module {
  func.func public @main(%arg0: tensor<1x3x2x1xf32>, %arg1: tensor<1x1x3x3xf32>, %arg2: tensor<2x1x1x1xf32>) -> tensor<1x3x2x2xf32> {
    %0 = "stablehlo.convolution"(%arg0, %arg1) {batch_group_count = 1 : i64, dimension_numbers = #stablehlo.conv<[b, 0, 1, f]x[o, i, 0, 1]->[b, 0, 1, f]>, feature_group_count = 1 : i64, lhs_dilation = array<i64: 1, 1>, padding = dense<[[1, 1], [1, 1]]> : tensor<2x2xi64>, rhs_dilation = array<i64: 1, 1>, window_reversal = array<i1: false, false>, window_strides = array<i64: 1, 1>} : (tensor<1x3x2x1xf32>, tensor<1x1x3x3xf32>) -> tensor<1x3x2x1xf32>
    %1 = "stablehlo.convolution"(%arg0, %arg2) {batch_group_count = 1 : i64, dimension_numbers = #stablehlo.conv<[b, 0, 1, f]x[o, i, 0, 1]->[b, 0, 1, f]>, feature_group_count = 1 : i64, lhs_dilation = array<i64: 1, 1>, padding = dense<[[0, 0], [0, 0]]> : tensor<2x2xi64>, rhs_dilation = array<i64: 1, 1>, window_reversal = array<i1: false, false>, window_strides = array<i64: 1, 1>} : (tensor<1x3x2x1xf32>, tensor<2x1x1x1xf32>) -> tensor<1x3x2x2xf32>
    %2 = "stablehlo.broadcast_in_dim"(%0) {broadcast_dimensions = array<i64: 0, 1, 2, 3>} : (tensor<1x3x2x1xf32>) -> tensor<1x3x2x2xf32>
    %3 = "stablehlo.add"(%2, %1) : (tensor<1x3x2x2xf32>, tensor<1x3x2x2xf32>) -> tensor<1x3x2x2xf32>
    return %3 : tensor<1x3x2x2xf32>
  }
}
