// tilefuzz repro, format 1
// signature: verifier-error in tfl-optimize: operand #N does not
// signature: dominate this use
// target: litert
// build: litert-converter 0.5.0, ai-edge-litert 2.4.1
// options: profile=ttnn-0.81
// arg0: 0.0*4
module {
  func.func public @main(%arg0: tensor<2x2xf32>) -> (tensor<2x2x1xf32>, tensor<2x1x2xf32>) {
    %0 = "stablehlo.transpose"(%arg0) {permutation = array<i64: 1, 0>} : (tensor<2x2xf32>) -> tensor<2x2xf32>
    %1 = "stablehlo.reshape"(%0) : (tensor<2x2xf32>) -> tensor<1x2x2xf32>
    %2 = "stablehlo.reshape"(%1) : (tensor<1x2x2xf32>) -> tensor<2x2x1xf32>
    %3 = "stablehlo.transpose"(%2) {permutation = array<i64: 1, 0, 2>} : (tensor<2x2x1xf32>) -> tensor<2x2x1xf32>
    %4 = "stablehlo.reshape"(%1) : (tensor<1x2x2xf32>) -> tensor<2x2x1xf32>
    %5 = "stablehlo.transpose"(%4) {permutation = array<i64: 1, 0, 2>} : (tensor<2x2x1xf32>) -> tensor<2x2x1xf32>
    %6 = "stablehlo.transpose"(%3) {permutation = array<i64: 0, 2, 1>} : (tensor<2x2x1xf32>) -> tensor<2x1x2xf32>
    return %5, %6 : tensor<2x2x1xf32>, tensor<2x1x2xf32>
  }
}
