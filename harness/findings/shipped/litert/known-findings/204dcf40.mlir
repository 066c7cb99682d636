// tilefuzz repro, format 1
// signature: wrong-values in compiler [stablehlo convolution rank>4]
// target: litert
// build: litert-converter 0.5.0, ai-edge-litert 2.4.1
// options: profile=ttnn-0.81
// arg0: -0.0*2 0.0*3 1.0 0.0*2
// arg1: 0.0*12 -0.20572302 0.0*3
module {
  func.func public @main(%arg0: tensor<1x1x2x2x2xf32>, %arg1: tensor<1x2x2x2x2xf32>) -> tensor<1x1x1x1x2xf32> {
    %0 = "stablehlo.convolution"(%arg1, %arg0) {batch_group_count = 1 : i64, dimension_numbers = #stablehlo.conv<[f, 0, 2, 1, b]x[o, i, 0, 1, 2]->[f, 0, 2, 1, b]>, feature_group_count = 1 : i64, lhs_dilation = array<i64: 1, 1, 1>, padding = dense<[[0, 0], [0, 0], [0, 0]]> : tensor<3x2xi64>, rhs_dilation = array<i64: 1, 1, 1>, window_reversal = array<i1: false, false, false>, window_strides = array<i64: 1, 1, 1>} : (tensor<1x2x2x2x2xf32>, tensor<1x1x2x2x2xf32>) -> tensor<1x1x1x1x2xf32>
    return %0 : tensor<1x1x1x1x2xf32>
  }
}
