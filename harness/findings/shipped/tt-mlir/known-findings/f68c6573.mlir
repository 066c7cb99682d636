// tilefuzz repro, format 1
// signature: verifier-error in ttnn-operation-validation-and-fallback:
// signature: TT_FATAL in matmul_device_operation: The width of the
// signature: first tensor must be equal to the height of the second
// signature: tensor. Mis
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81 optimization_level=1
// arg0: 0.0*2
// arg1: 0.0*8
module {
  func.func public @main(%arg0: tensor<1x1x1x2xf32>, %arg1: tensor<2x1x2x2xf32>) -> tensor<2x1x2x2xf32> {
    %0 = "stablehlo.convolution"(%arg1, %arg0) {batch_group_count = 1 : i64, dimension_numbers = #stablehlo.conv<[b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f]>, feature_group_count = 2 : i64, lhs_dilation = array<i64: 1, 1>, padding = dense<[[0, 0], [0, 0]]> : tensor<2x2xi64>, rhs_dilation = array<i64: 1, 1>, window_reversal = array<i1: false, false>, window_strides = array<i64: 1, 1>} : (tensor<2x1x2x2xf32>, tensor<1x1x1x2xf32>) -> tensor<2x1x2x2xf32>
    return %0 : tensor<2x1x2x2xf32>
  }
}
