// tilefuzz repro, format 1
// signature: verifier-error in execute: failed to delegate MEAN node
// signature: #NNode number N (TfLiteXNNPackDelegate) failed to prepare.
// target: litert
// build: litert-converter 0.5.0, ai-edge-litert 2.4.1
// options: profile=ttnn-0.81
// arg0: 0.0*12
module {
  func.func public @main(%arg0: tensor<3x1x4x1x1x1x1xf32>) -> tensor<1x1x1xf32> {
    %0 = "stablehlo.constant"() {value = dense<0.000000e+00> : tensor<f32>} : () -> tensor<f32>
    %1 = "stablehlo.reduce"(%arg0, %0) ({
    ^bb0(%in2: tensor<f32>, %in3: tensor<f32>):
      %4 = "stablehlo.add"(%in2, %in3) : (tensor<f32>, tensor<f32>) -> tensor<f32>
      stablehlo.return %4 : tensor<f32>
    }) {dimensions = array<i64: 0, 1, 2, 3>} : (tensor<3x1x4x1x1x1x1xf32>, tensor<f32>) -> tensor<1x1x1xf32>
    %5 = "stablehlo.constant"() {value = dense<1.200000e+01> : tensor<1x1x1xf32>} : () -> tensor<1x1x1xf32>
    %6 = "stablehlo.divide"(%1, %5) : (tensor<1x1x1xf32>, tensor<1x1x1xf32>) -> tensor<1x1x1xf32>
    return %6 : tensor<1x1x1xf32>
  }
}
