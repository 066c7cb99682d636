// tilefuzz repro, format 1
// signature: wrong-values in compiler [stablehlo
// signature: reduce_window+subtract]
// target: litert
// build: litert-converter 0.5.0, ai-edge-litert 2.4.1
// options: profile=ttnn-0.81
// arg0: 1.0*39
module {
  func.func public @main(%arg0: tensor<1x1x1x39xf32>) -> tensor<1x1x1x20xf32> {
    %0 = "stablehlo.constant"() {value = dense<0xFF800000> : tensor<f32>} : () -> tensor<f32>
    %1 = "stablehlo.reduce_window"(%arg0, %0) ({
    ^bb0(%in2: tensor<f32>, %in3: tensor<f32>):
      %4 = "stablehlo.maximum"(%in2, %in3) : (tensor<f32>, tensor<f32>) -> tensor<f32>
      stablehlo.return %4 : tensor<f32>
    }) {base_dilations = array<i64: 1, 1, 1, 1>, padding = dense<[[0, 0], [0, 0], [0, 0], [0, 0]]> : tensor<4x2xi64>, window_dilations = array<i64: 1, 1, 1, 1>, window_dimensions = array<i64: 1, 1, 1, 1>, window_strides = array<i64: 1, 1, 1, 2>} : (tensor<1x1x1x39xf32>, tensor<f32>) -> tensor<1x1x1x20xf32>
    %5 = "stablehlo.constant"() {value = dense<0.000000e+00> : tensor<1x1x1x20xf32>} : () -> tensor<1x1x1x20xf32>
    %6 = "stablehlo.subtract"(%5, %1) : (tensor<1x1x1x20xf32>, tensor<1x1x1x20xf32>) -> tensor<1x1x1x20xf32>
    return %6 : tensor<1x1x1x20xf32>
  }
}
