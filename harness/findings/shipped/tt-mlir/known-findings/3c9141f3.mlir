// tilefuzz repro, format 3
// signature: out-of-memory in convert-ttir-to-ttnn: dram-full [at
// signature: ttnn.multiply]
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
module {
  func.func public @main(%arg0: tensor<2x512x8192xi32> {ttcore.argument_type = #ttcore.argument_type<input>}, %arg1: tensor<2xi32> {ttcore.argument_type = #ttcore.argument_type<parameter>}) -> tensor<512x8192xi32> {
    %0 = "stablehlo.dot_general"(%arg0, %arg1) {dot_dimension_numbers = #stablehlo.dot<lhs_contracting_dimensions = [0], rhs_contracting_dimensions = [0]>} : (tensor<2x512x8192xi32>, tensor<2xi32>) -> tensor<512x8192xi32>
    return %0 : tensor<512x8192xi32>
  }
}
