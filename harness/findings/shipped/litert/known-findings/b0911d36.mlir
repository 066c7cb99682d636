// tilefuzz repro, format 1
// signature: compiler-crash in tfl-legalize-variables-tf: Segmentation
// signature: fault [stablehlo convolution]
// target: litert
// build: litert-converter 0.5.0, ai-edge-litert 2.4.1
// options: profile=ttnn-0.81
// arg0: 0.0*4
module {
  func.func public @main(%arg0: tensor<4x1x1x1xf32>) -> tensor<1x4x1x2xf32> {
    %0 = "stablehlo.constant"() {value = dense<[[[[-3.000000e+00, 2.000000e+00, -3.000000e+00, -3.000000e+00]]]]> : tensor<1x1x1x4xf32>} : () -> tensor<1x1x1x4xf32>
    %1 = "stablehlo.convolution"(%0, %arg0) {batch_group_count = 2 : i64, dimension_numbers = #stablehlo.conv<[1, f, 0, b]x[o, i, 0, 1]->[1, f, 0, b]>, feature_group_count = 1 : i64, lhs_dilation = array<i64: 1, 1>, padding = dense<[[0, 0], [0, 0]]> : tensor<2x2xi64>, rhs_dilation = array<i64: 1, 1>, window_reversal = array<i1: false, false>, window_strides = array<i64: 1, 1>} : (tensor<1x1x1x4xf32>, tensor<4x1x1x1xf32>) -> tensor<1x4x1x2xf32>
    return %1 : tensor<1x4x1x2xf32>
  }
}
