// tilefuzz repro, format 1
// signature: verifier-error in canonicalize: 'ttir.matmul' op Input ANN
// signature: and BNN must have matching inner dimensions
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 0.0*36
// arg1: 0.0*18
module {
  func.func public @main(%arg0: tensor<2x3x6xf32>, %arg1: tensor<2x3x3xf32>) -> tensor<2x3x3xf32> {
    %0 = "stablehlo.reshape"(%arg1) : (tensor<2x3x3xf32>) -> tensor<6x3xf32>
    %1 = "stablehlo.dot_general"(%arg0, %0) {dot_dimension_numbers = #stablehlo.dot<lhs_contracting_dimensions = [2], rhs_contracting_dimensions = [0]>, precision_config = [#stablehlo<precision DEFAULT>, #stablehlo<precision DEFAULT>]} : (tensor<2x3x6xf32>, tensor<6x3xf32>) -> tensor<2x3x3xf32>
    return %1 : tensor<2x3x3xf32>
  }
}
