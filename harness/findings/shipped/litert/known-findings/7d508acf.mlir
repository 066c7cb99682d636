// tilefuzz repro, format 1
// signature: verifier-error in execute: XNNPack delegate failed to
// signature: reshape runtimeNode number N (TfLiteXNNPackDelegate)
// signature: failed to prepare.
// target: litert
// build: litert-converter 0.5.0, ai-edge-litert 2.4.1
// options: profile=ttnn-0.81
// arg0: 0.0*3
// arg1: 0.0*18
// arg2: 0.0*6
module {
  func.func public @main(%arg0: tensor<1x3x1x1xf32>, %arg1: tensor<1x3x2x3xf32>, %arg2: tensor<1x3x1x2xf32>) -> tensor<1x3x1x6xf32> {
    %0 = "stablehlo.constant"() {value = dense<0.000000e+00> : tensor<f32>} : () -> tensor<f32>
    %1 = "stablehlo.reduce_window"(%arg1, %0) ({
    ^bb0(%in2: tensor<f32>, %in3: tensor<f32>):
      %4 = "stablehlo.add"(%in2, %in3) : (tensor<f32>, tensor<f32>) -> tensor<f32>
      stablehlo.return %4 : tensor<f32>
    }) {base_dilations = array<i64: 1, 1, 1, 1>, padding = dense<[[0, 0], [1, 1], [0, 0], [0, 0]]> : tensor<4x2xi64>, window_dilations = array<i64: 1, 1, 1, 1>, window_dimensions = array<i64: 1, 3, 2, 1>, window_strides = array<i64: 1, 1, 1, 1>} : (tensor<1x3x2x3xf32>, tensor<f32>) -> tensor<1x3x1x3xf32>
    %5 = "stablehlo.constant"() {value = dense<1.000000e+00> : tensor<1x3x2x3xf32>} : () -> tensor<1x3x2x3xf32>
    %6 = "stablehlo.constant"() {value = dense<0.000000e+00> : tensor<f32>} : () -> tensor<f32>
    %7 = "stablehlo.reduce_window"(%5, %6) ({
    ^bb0(%in8: tensor<f32>, %in9: tensor<f32>):
      %10 = "stablehlo.add"(%in8, %in9) : (tensor<f32>, tensor<f32>) -> tensor<f32>
      stablehlo.return %10 : tensor<f32>
    }) {base_dilations = array<i64: 1, 1, 1, 1>, padding = dense<[[0, 0], [1, 1], [0, 0], [0, 0]]> : tensor<4x2xi64>, window_dilations = array<i64: 1, 1, 1, 1>, window_dimensions = array<i64: 1, 3, 2, 1>, window_strides = array<i64: 1, 1, 1, 1>} : (tensor<1x3x2x3xf32>, tensor<f32>) -> tensor<1x3x1x3xf32>
    %11 = "stablehlo.divide"(%1, %7) : (tensor<1x3x1x3xf32>, tensor<1x3x1x3xf32>) -> tensor<1x3x1x3xf32>
    %12 = "stablehlo.concatenate"(%arg2, %11, %arg0) {dimension = 3 : i64} : (tensor<1x3x1x2xf32>, tensor<1x3x1x3xf32>, tensor<1x3x1x1xf32>) -> tensor<1x3x1x6xf32>
    return %12 : tensor<1x3x1x6xf32>
  }
}
