// tilefuzz repro, format 1
// signature: compiler-crash in algsimp: Aborted: Check failed:
// signature: computation->Accept(this) is OK (INVALID_ARGUMENT: Window
// signature: dimensions do not match RHS shape: [stablehlo convolution
// signature: lhs_dilation]
// target: xla
// build: jaxlib 0.10.2
// options: profile=ttnn-0.81
// arg0: 0.0*6
// arg1: 0.0*12
module {
  func.func public @main(%arg0: tensor<1x1x2x3xf32>, %arg1: tensor<2x1x3x2xf32>) -> tensor<1x1x4x2xf32> {
    %0 = "stablehlo.convolution"(%arg0, %arg1) {batch_group_count = 1 : i64, dimension_numbers = #stablehlo.conv<[b, f, 0, 1]x[o, i, 0, 1]->[b, 0, 1, f]>, feature_group_count = 1 : i64, lhs_dilation = array<i64: 2, 2>, padding = dense<[[0, 0], [0, 0]]> : tensor<2x2xi64>, precision_config = [#stablehlo<precision DEFAULT>, #stablehlo<precision DEFAULT>], rhs_dilation = array<i64: 1, 1>, window_reversal = array<i1: false, false>, window_strides = array<i64: 1, 1>} : (tensor<1x1x2x3xf32>, tensor<2x1x3x2xf32>) -> tensor<1x1x4x2xf32>
    return %0 : tensor<1x1x4x2xf32>
  }
}
