// tilefuzz repro, format 1
// signature: verifier-error in execute: PATH Pad value has to be
// signature: greater than equal to N.Node number N (PADV2) failed to
// signature: prepare.
// target: litert
// build: litert-converter 0.5.0, ai-edge-litert 2.4.1
// options: profile=ttnn-0.81
// arg0: 0.0*4
module {
  func.func public @main(%arg0: tensor<1x2x2x1xf32>) -> tensor<1x3x1x1xf32> {
    %0 = "stablehlo.constant"() {value = dense<0xFF800000> : tensor<f32>} : () -> tensor<f32>
    %1 = "stablehlo.reduce_window"(%arg0, %0) ({
    ^bb0(%in2: tensor<f32>, %in3: tensor<f32>):
      %4 = "stablehlo.maximum"(%in2, %in3) : (tensor<f32>, tensor<f32>) -> tensor<f32>
      stablehlo.return %4 : tensor<f32>
    }) {base_dilations = array<i64: 1, 1, 1, 1>, padding = dense<[[0, 0], [1, 1], [1, -1], [0, 0]]> : tensor<4x2xi64>, window_dilations = array<i64: 1, 1, 1, 1>, window_dimensions = array<i64: 1, 2, 2, 1>, window_strides = array<i64: 1, 1, 1, 1>} : (tensor<1x2x2x1xf32>, tensor<f32>) -> tensor<1x3x1x1xf32>
    return %1 : tensor<1x3x1x1xf32>
  }
}
