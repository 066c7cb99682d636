// tilefuzz repro, format 1
// signature: wrong-values in compiler [stablehlo
// signature: convolution+reduce_window+transpose*]
// target: litert
// build: litert-converter 0.5.0, ai-edge-litert 2.4.1
// options: profile=ttnn-0.81
// arg0: 1.0*16
// arg1: 1.0*16
module {
  func.func public @main(%arg0: tensor<2x2x2x2xf32>, %arg1: tensor<2x2x2x2xf32>) -> tensor<2x2x1x2xf32> {
    %0 = "stablehlo.constant"() {value = dense<0xFF800000> : tensor<f32>} : () -> tensor<f32>
    %1 = "stablehlo.reduce_window"(%arg1, %0) ({
    ^bb0(%in2: tensor<f32>, %in3: tensor<f32>):
      %4 = "stablehlo.maximum"(%in2, %in3) : (tensor<f32>, tensor<f32>) -> tensor<f32>
      stablehlo.return %4 : tensor<f32>
    }) {base_dilations = array<i64: 1, 1, 1, 1>, padding = dense<[[0, 0], [1, 1], [0, 0], [0, 0]]> : tensor<4x2xi64>, window_dilations = array<i64: 1, 1, 1, 1>, window_dimensions = array<i64: 1, 3, 2, 1>, window_strides = array<i64: 1, 1, 1, 1>} : (tensor<2x2x2x2xf32>, tensor<f32>) -> tensor<2x2x1x2xf32>
    %5 = "stablehlo.transpose"(%1) {permutation = array<i64: 0, 3, 1, 2>} : (tensor<2x2x1x2xf32>) -> tensor<2x2x2x1xf32>
    %6 = "stablehlo.transpose"(%5) {permutation = array<i64: 0, 2, 3, 1>} : (tensor<2x2x2x1xf32>) -> tensor<2x2x1x2xf32>
    %7 = "stablehlo.convolution"(%6, %arg0) {batch_group_count = 1 : i64, dimension_numbers = #stablehlo.conv<[b, 0, 1, f]x[o, i, 0, 1]->[b, 0, 1, f]>, feature_group_count = 1 : i64, lhs_dilation = array<i64: 1, 1>, padding = dense<[[1, 1], [0, 1]]> : tensor<2x2xi64>, rhs_dilation = array<i64: 1, 1>, window_reversal = array<i1: false, false>, window_strides = array<i64: 2, 2>} : (tensor<2x2x1x2xf32>, tensor<2x2x2x2xf32>) -> tensor<2x2x1x2xf32>
    return %7 : tensor<2x2x1x2xf32>
  }
}
