// tilefuzz repro, format 1
// signature: verifier-error in tfl-prepare-tf: 'tfl.conv_Nd' op failed
// signature: to infer returned types
// target: litert
// build: litert-converter 0.5.0, ai-edge-litert 2.4.1
// options: profile=ttnn-0.81
// arg0: 0.0*9
// arg1: 0.0*3
module {
  func.func public @main(%arg0: tensor<1x3x3x1xf32>, %arg1: tensor<1x3x1x1xf32>) -> tensor<1x1x3x1xf32> {
    %0 = "stablehlo.convolution"(%arg0, %arg1) {batch_group_count = 1 : i64, dimension_numbers = #stablehlo.conv<[b, f, 0, 1]x[0, i, 1, o]->[b, f, 0, 1]>, feature_group_count = 1 : i64, lhs_dilation = array<i64: 1, 1>, padding = dense<[[0, 0], [0, 0]]> : tensor<2x2xi64>, precision_config = [#stablehlo<precision HIGHEST>, #stablehlo<precision HIGHEST>], rhs_dilation = array<i64: 1, 1>, window_reversal = array<i1: false, false>, window_strides = array<i64: 1, 1>} : (tensor<1x3x3x1xf32>, tensor<1x3x1x1xf32>) -> tensor<1x1x3x1xf32>
    return %0 : tensor<1x1x3x1xf32>
  }
}
