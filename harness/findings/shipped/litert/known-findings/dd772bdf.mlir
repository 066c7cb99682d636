// tilefuzz repro, format 1
// signature: verifier-error in tfl-optimize: 'tfl.relu_n1_to_N' op
// signature: requires the same shape for all operands and results
// target: litert
// build: litert-converter 0.5.0, ai-edge-litert 2.4.1
// options: profile=ttnn-0.81
// arg0: 0.0
module {
  func.func public @main(%arg0: tensor<1xf32>) -> tensor<2xf32> {
    %0 = "stablehlo.broadcast_in_dim"(%arg0) {broadcast_dimensions = array<i64: 0>} : (tensor<1xf32>) -> tensor<2xf32>
    %1 = "stablehlo.constant"() {value = dense<-1.000000e+00> : tensor<2xf32>} : () -> tensor<2xf32>
    %2 = "stablehlo.constant"() {value = dense<1.000000e+00> : tensor<2xf32>} : () -> tensor<2xf32>
    %3 = "stablehlo.clamp"(%1, %0, %2) : (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
    return %3 : tensor<2xf32>
  }
}
