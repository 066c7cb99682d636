// tilefuzz repro, format 1
// signature: wrong-values in compiler [stablehlo dot_general]
// target: litert
// build: litert-converter 0.5.0, ai-edge-litert 2.4.1
// options: profile=ttnn-0.81
// arg0: 0.0*2 -2.0 0.0
// arg1: 1.0*4
module {
  func.func public @main(%arg0: tensor<2x2xf32>, %arg1: tensor<1x2x2xf32>) -> tensor<2x1x2xf32> {
    %0 = "stablehlo.dot_general"(%arg0, %arg1) {dot_dimension_numbers = #stablehlo.dot<lhs_contracting_dimensions = [0], rhs_contracting_dimensions = [2]>} : (tensor<2x2xf32>, tensor<1x2x2xf32>) -> tensor<2x1x2xf32>
    return %0 : tensor<2x1x2xf32>
  }
}
