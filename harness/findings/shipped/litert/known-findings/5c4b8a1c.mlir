// tilefuzz repro, format 1
// signature: verifier-error in execute: failed to delegate
// signature: CONCATENATION node #NNode number N (TfLiteXNNPackDelegate)
// signature: failed to prepare.
// target: litert
// build: litert-converter 0.5.0, ai-edge-litert 2.4.1
// options: profile=ttnn-0.81
// arg0: 0.0
// arg1: 0.0
module {
  func.func public @main(%arg0: tensor<1x1x1x1x1x1x1xf32>, %arg1: tensor<1x1x1x1x1x1x1xf32>) -> tensor<1x1x1x1x1x1x2xf32> {
    %0 = "stablehlo.concatenate"(%arg0, %arg1) {dimension = 6 : i64} : (tensor<1x1x1x1x1x1x1xf32>, tensor<1x1x1x1x1x1x1xf32>) -> tensor<1x1x1x1x1x1x2xf32>
    return %0 : tensor<1x1x1x1x1x1x2xf32>
  }
}
