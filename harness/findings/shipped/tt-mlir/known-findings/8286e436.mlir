// tilefuzz repro, format 1
// signature: verifier-error in ttnn-trace-hoist-transform:
// signature: ToTensorSpecOp changed data type for argument N, expected
// signature: only buffer type change
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81 flag.enable_trace=true
// arg0: 0.0*8
// arg1: 0.0*16
module {
  func.func public @main(%arg0: tensor<2x2x1x2x1xf32>, %arg1: tensor<1x2x2x2x2xf32>) -> tensor<1x2x2x1x2xf32> {
    %0 = "stablehlo.convolution"(%arg1, %arg0) {batch_group_count = 1 : i64, dimension_numbers = #stablehlo.conv<[b, f, 0, 1, 2]x[o, i, 0, 1, 2]->[b, f, 0, 1, 2]>, feature_group_count = 1 : i64, lhs_dilation = array<i64: 1, 1, 1>, padding = dense<[[0, 0], [0, 0], [0, 0]]> : tensor<3x2xi64>, rhs_dilation = array<i64: 1, 1, 1>, window_reversal = array<i1: false, false, false>, window_strides = array<i64: 1, 1, 1>} : (tensor<1x2x2x2x2xf32>, tensor<2x2x1x2x1xf32>) -> tensor<1x2x2x1x2xf32>
    return %0 : tensor<1x2x2x1x2xf32>
  }
}
