// tilefuzz repro, format 1
// signature: compiler-crash in tfl-prepare-tf: Floating point exception
// signature: [stablehlo convolution lhs_dilation padding
// signature: window_reversal]
// target: litert
// build: litert-converter 0.5.0, ai-edge-litert 2.4.1
// options: profile=ttnn-0.81
// arg0: 0.0*4
// arg1: 0.0*16
module {
  func.func public @main(%arg0: tensor<1x1x2x2xf32>, %arg1: tensor<2x2x2x2xf32>) -> tensor<1x1x3x2xf32> {
    %0 = "stablehlo.convolution"(%arg0, %arg1) {batch_group_count = 1 : i64, dimension_numbers = #stablehlo.conv<[b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f]>, feature_group_count = 1 : i64, lhs_dilation = array<i64: 2, 1>, padding = dense<[[0, 1], [1, 1]]> : tensor<2x2xi64>, precision_config = [#stablehlo<precision HIGHEST>, #stablehlo<precision HIGHEST>], rhs_dilation = array<i64: 1, 1>, window_reversal = array<i1: true, false>, window_strides = array<i64: 1, 1>} : (tensor<1x1x2x2xf32>, tensor<2x2x2x2xf32>) -> tensor<1x1x3x2xf32>
    return %0 : tensor<1x1x3x2xf32>
  }
}
