// tilefuzz repro, format 1
// signature: verifier-error in execute: PATH computed_input_height !=
// signature: SizeOfDimension(input, N) (N != N)Node number N
// signature: (TRANSPOSE_CONV) failed to prepare.
// target: litert
// build: litert-converter 0.5.0, ai-edge-litert 2.4.1
// options: profile=ttnn-0.81
// arg0: 0.0*27
// arg1: 0.0*27
module {
  func.func public @main(%arg0: tensor<3x3x3x1xf32>, %arg1: tensor<1x3x3x3xf32>) -> tensor<1x6x6x3xf32> {
    %0 = "stablehlo.convolution"(%arg1, %arg0) {batch_group_count = 1 : i64, dimension_numbers = #stablehlo.conv<[b, 0, 1, f]x[0, 1, o, i]->[b, 0, 1, f]>, feature_group_count = 3 : i64, lhs_dilation = array<i64: 2, 2>, padding = dense<[[2, 1], [2, 1]]> : tensor<2x2xi64>, precision_config = [#stablehlo<precision DEFAULT>, #stablehlo<precision DEFAULT>], rhs_dilation = array<i64: 1, 1>, window_reversal = array<i1: false, false>, window_strides = array<i64: 1, 1>} : (tensor<1x3x3x3xf32>, tensor<3x3x3x1xf32>) -> tensor<1x6x6x3xf32>
    return %0 : tensor<1x6x6x3xf32>
  }
}
