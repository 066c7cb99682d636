// tilefuzz repro, format 1
// signature: wrong-shape-or-type in compiler [stablehlo dot_general]
// target: litert
// build: litert-converter 0.5.0, ai-edge-litert 2.4.1
// options: profile=ttnn-0.81
// arg0: 0.0
// arg1: 0.0
module {
  func.func public @main(%arg0: tensor<1x1xf32>, %arg1: tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32> {
    %0 = "stablehlo.dot_general"(%arg1, %arg0) {dot_dimension_numbers = #stablehlo.dot<lhs_contracting_dimensions = [2], rhs_contracting_dimensions = [1]>} : (tensor<1x1x1x1xf32>, tensor<1x1xf32>) -> tensor<1x1x1x1xf32>
    return %0 : tensor<1x1x1x1xf32>
  }
}
