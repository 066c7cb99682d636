// tilefuzz repro, format 1
// signature: wrong-values in compiler [stablehlo
// signature: divide+pad+reduce+reduce_window+transpose*]
// target: litert
// build: litert-converter 0.5.0, ai-edge-litert 2.4.1
// options: profile=ttnn-0.81
// arg0: 0.0*4 -0.0 0.0*3 -0.0*2 0.0*3 -0.0 0.0*3 -0.0 0.0*4 -1.0 -0.0
// arg0: 0.0*8 -0.0*3 0.0*2 -0.0 0.0*3 -0.0 0.0*2 -0.0*2 0.0 -0.0
module {
  func.func public @main(%arg0: tensor<1x2x4x6xf32>) -> tensor<1x2xf32> {
    %0 = "stablehlo.transpose"(%arg0) {permutation = array<i64: 0, 2, 3, 1>} : (tensor<1x2x4x6xf32>) -> tensor<1x4x6x2xf32>
    %1 = "stablehlo.constant"() {value = dense<0.000000e+00> : tensor<f32>} : () -> tensor<f32>
    %2 = "stablehlo.pad"(%0, %1) {edge_padding_high = array<i64: 0, 0, 1, 0>, edge_padding_low = array<i64: 0, 0, 0, 0>, interior_padding = array<i64: 0, 0, 0, 0>} : (tensor<1x4x6x2xf32>, tensor<f32>) -> tensor<1x4x7x2xf32>
    %3 = "stablehlo.constant"() {value = dense<0.000000e+00> : tensor<f32>} : () -> tensor<f32>
    %4 = "stablehlo.reduce_window"(%2, %3) ({
    ^bb0(%in5: tensor<f32>, %in6: tensor<f32>):
      %7 = "stablehlo.add"(%in5, %in6) : (tensor<f32>, tensor<f32>) -> tensor<f32>
      stablehlo.return %7 : tensor<f32>
    }) {base_dilations = array<i64: 1, 1, 1, 1>, padding = dense<[[0, 0], [0, 0], [0, 0], [0, 0]]> : tensor<4x2xi64>, window_dilations = array<i64: 1, 1, 1, 1>, window_dimensions = array<i64: 1, 1, 2, 1>, window_strides = array<i64: 1, 3, 2, 1>} : (tensor<1x4x7x2xf32>, tensor<f32>) -> tensor<1x2x3x2xf32>
    %8 = "stablehlo.constant"() {value = dense<2.000000e+00> : tensor<1x2x3x2xf32>} : () -> tensor<1x2x3x2xf32>
    %9 = "stablehlo.divide"(%4, %8) : (tensor<1x2x3x2xf32>, tensor<1x2x3x2xf32>) -> tensor<1x2x3x2xf32>
    %10 = "stablehlo.transpose"(%9) {permutation = array<i64: 0, 3, 1, 2>} : (tensor<1x2x3x2xf32>) -> tensor<1x2x2x3xf32>
    %11 = "stablehlo.constant"() {value = dense<0.000000e+00> : tensor<f32>} : () -> tensor<f32>
    %12 = "stablehlo.reduce"(%10, %11) ({
    ^bb0(%in13: tensor<f32>, %in14: tensor<f32>):
      %15 = "stablehlo.add"(%in13, %in14) : (tensor<f32>, tensor<f32>) -> tensor<f32>
      stablehlo.return %15 : tensor<f32>
    }) {dimensions = array<i64: 2, 3>} : (tensor<1x2x2x3xf32>, tensor<f32>) -> tensor<1x2xf32>
    return %12 : tensor<1x2xf32>
  }
}
