// tilefuzz repro, format 1
// signature: wrong-shape-or-type in compiler [stablehlo
// signature: divide+reduce_window+transpose]
// target: litert
// build: litert-converter 0.5.0, ai-edge-litert 2.4.1
// options: profile=ttnn-0.81
// arg0: 0.0*112
module {
  func.func public @main(%arg0: tensor<1x4x4x7xf32>) -> tensor<1x2x4x4xf32> {
    %0 = "stablehlo.transpose"(%arg0) {permutation = array<i64: 0, 2, 3, 1>} : (tensor<1x4x4x7xf32>) -> tensor<1x4x7x4xf32>
    %1 = "stablehlo.constant"() {value = dense<0.000000e+00> : tensor<f32>} : () -> tensor<f32>
    %2 = "stablehlo.reduce_window"(%0, %1) ({
    ^bb0(%in3: tensor<f32>, %in4: tensor<f32>):
      %5 = "stablehlo.add"(%in3, %in4) : (tensor<f32>, tensor<f32>) -> tensor<f32>
      stablehlo.return %5 : tensor<f32>
    }) {base_dilations = array<i64: 1, 1, 1, 1>, padding = dense<[[0, 0], [0, 0], [0, 0], [0, 0]]> : tensor<4x2xi64>, window_dilations = array<i64: 1, 1, 1, 1>, window_dimensions = array<i64: 1, 2, 1, 1>, window_strides = array<i64: 1, 2, 2, 1>} : (tensor<1x4x7x4xf32>, tensor<f32>) -> tensor<1x2x4x4xf32>
    %6 = "stablehlo.constant"() {value = dense<2.000000e+00> : tensor<1x2x4x4xf32>} : () -> tensor<1x2x4x4xf32>
    %7 = "stablehlo.divide"(%2, %6) : (tensor<1x2x4x4xf32>, tensor<1x2x4x4xf32>) -> tensor<1x2x4x4xf32>
    return %7 : tensor<1x2x4x4xf32>
  }
}
