// tilefuzz repro, format 1
// signature: verifier-error in execute: Given shapes, N, N and N, are
// signature: not broadcastable.Node number N (SELECT_V2) failed to
// signature: prepare.
// target: litert
// build: litert-converter 0.5.0, ai-edge-litert 2.4.1
// options: profile=ttnn-0.81
// arg0: 0.0*6
// arg1: 0*2
module {
  func.func public @main(%arg0: tensor<1x2x3xf32>, %arg1: tensor<1x1x2xi1>) -> tensor<1x1x2xf32> {
    %0 = "stablehlo.constant"() {value = dense<1.000000e+00> : tensor<1x1x3xf32>} : () -> tensor<1x1x3xf32>
    %1 = "stablehlo.dot_general"(%0, %arg0) {dot_dimension_numbers = #stablehlo.dot<lhs_batching_dimensions = [0], rhs_batching_dimensions = [0], lhs_contracting_dimensions = [2], rhs_contracting_dimensions = [2]>} : (tensor<1x1x3xf32>, tensor<1x2x3xf32>) -> tensor<1x1x2xf32>
    %2 = "stablehlo.constant"() {value = dense<0xFF800000> : tensor<1x1x2xf32>} : () -> tensor<1x1x2xf32>
    %3 = "stablehlo.select"(%arg1, %1, %2) : (tensor<1x1x2xi1>, tensor<1x1x2xf32>, tensor<1x1x2xf32>) -> tensor<1x1x2xf32>
    return %3 : tensor<1x1x2xf32>
  }
}
