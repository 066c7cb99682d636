// tilefuzz repro, format 1
// signature: wrong-values in compiler [stablehlo reduce_window padding]
// target: litert
// build: litert-converter 0.5.0, ai-edge-litert 2.4.1
// options: profile=ttnn-0.81
// arg0: 0.0*4 -3.0 -0.0 -2.0 0.0
module {
  func.func public @main(%arg0: tensor<1x2x2x2xf32>) -> tensor<1x2x1x1xf32> {
    %0 = "stablehlo.constant"() {value = dense<0xFF800000> : tensor<f32>} : () -> tensor<f32>
    %1 = "stablehlo.reduce_window"(%arg0, %0) ({
    ^bb0(%in2: tensor<f32>, %in3: tensor<f32>):
      %4 = "stablehlo.maximum"(%in2, %in3) : (tensor<f32>, tensor<f32>) -> tensor<f32>
      stablehlo.return %4 : tensor<f32>
    }) {base_dilations = array<i64: 1, 1, 1, 1>, padding = dense<[[0, 0], [0, 0], [0, 0], [1, -1]]> : tensor<4x2xi64>, window_dilations = array<i64: 1, 1, 1, 1>, window_dimensions = array<i64: 1, 1, 2, 2>, window_strides = array<i64: 1, 1, 1, 1>} : (tensor<1x2x2x2xf32>, tensor<f32>) -> tensor<1x2x1x1xf32>
    return %1 : tensor<1x2x1x1xf32>
  }
}
