// tilefuzz repro, format 1
// signature: verifier-error in convert-stablehlo-to-ttir:
// signature: 'ttir.fill_cache' op Input tensor requires that dim N have
// signature: a size which is less than or equal to the size of dim N of
// signature: th
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 0.0*8
// arg1: 0.0*4
// arg2: 0*2
module {
  func.func public @main(%arg0: tensor<1x2x2x2xf32>, %arg1: tensor<1x2x1x2xf32>, %arg2: tensor<2xi32>) -> tensor<1x2x1x2xf32> {
    %0 = "stablehlo.reshape"(%arg2) : (tensor<2xi32>) -> tensor<2x1xi32>
    %1 = "stablehlo.scatter"(%arg1, %0, %arg0) ({
    ^bb0(%in2: tensor<f32>, %in3: tensor<f32>):
      stablehlo.return %in3 : tensor<f32>
    }) {indices_are_sorted = false, scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [0, 1, 3], inserted_window_dims = [2], scatter_dims_to_operand_dims = [2], index_vector_dim = 1>, unique_indices = false} : (tensor<1x2x1x2xf32>, tensor<2x1xi32>, tensor<1x2x2x2xf32>) -> tensor<1x2x1x2xf32>
    return %1 : tensor<1x2x1x2xf32>
  }
}
