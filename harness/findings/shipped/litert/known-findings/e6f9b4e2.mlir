// tilefuzz repro, format 1
// signature: verifier-error in execute: failed to delegate SUM node
// signature: #NNode number N (TfLiteXNNPackDelegate) failed to prepare.
// target: litert
// build: litert-converter 0.5.0, ai-edge-litert 2.4.1
// options: profile=ttnn-0.81
// arg0: 0.0
// arg1: 0.0
module {
  func.func public @main(%arg0: tensor<1x1x1x1x1x1x1xf32>, %arg1: tensor<f32>) -> tensor<1x1x1x1x1xf32> {
    %0 = "stablehlo.reduce"(%arg0, %arg1) ({
    ^bb0(%in1: tensor<f32>, %in2: tensor<f32>):
      %3 = "stablehlo.add"(%in1, %in2) : (tensor<f32>, tensor<f32>) -> tensor<f32>
      stablehlo.return %3 : tensor<f32>
    }) {dimensions = array<i64: 0, 1>} : (tensor<1x1x1x1x1x1x1xf32>, tensor<f32>) -> tensor<1x1x1x1x1xf32>
    return %0 : tensor<1x1x1x1x1xf32>
  }
}
