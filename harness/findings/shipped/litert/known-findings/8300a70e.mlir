// tilefuzz repro, format 1
// signature: verifier-error in execute: numpy array had N bytes but
// signature: expected N bytes.
// target: litert
// build: litert-converter 0.5.0, ai-edge-litert 2.4.1
// options: profile=ttnn-0.81
// arg0: 0
// arg1: 0
// arg2: 0
module {
  func.func public @main(%arg0: tensor<i32>, %arg1: tensor<1xi32>, %arg2: tensor<1xi32>) -> tensor<1xi32> {
    %0 = "stablehlo.case"(%arg0) ({
      stablehlo.return %arg1 : tensor<1xi32>
    }) : (tensor<i32>) -> tensor<1xi32>
    return %0 : tensor<1xi32>
  }
}
