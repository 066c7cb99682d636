// tilefuzz repro, format 1
// signature: verifier-error in execute: PATH
// signature: input->dims->data[input->dims->size - N] != cols (N !=
// signature: N)Node number N (FULLY_CONNECTED) failed to prepare.
// target: litert
// build: litert-converter 0.5.0, ai-edge-litert 2.4.1
// options: profile=ttnn-0.81
// arg0: 0.0*4
// arg1: 0.0*2
module {
  func.func public @main(%arg0: tensor<2x1x2xf32>, %arg1: tensor<2x1xf32>) -> tensor<1x2x1xf32> {
    %0 = "stablehlo.dot_general"(%arg1, %arg0) {dot_dimension_numbers = #stablehlo.dot<lhs_contracting_dimensions = [0], rhs_contracting_dimensions = [2]>} : (tensor<2x1xf32>, tensor<2x1x2xf32>) -> tensor<1x2x1xf32>
    return %0 : tensor<1x2x1xf32>
  }
}
