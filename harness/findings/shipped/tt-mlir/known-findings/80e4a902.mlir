// tilefuzz repro, format 1
// signature: verifier-error in convert-ttir-to-ttnn:
// signature: 'ttnn.paged_update_cache' op Input tensor must be a
// signature: floating point type
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 0
// arg1: 0
module {
  func.func public @main(%arg0: tensor<1xi32>, %arg1: tensor<1x1x1x1xi32>) -> tensor<1x1x1x1xi32> {
    %0 = "stablehlo.reshape"(%arg0) : (tensor<1xi32>) -> tensor<1x1xi32>
    %1 = "stablehlo.scatter"(%arg1, %0, %arg1) ({
    ^bb0(%in2: tensor<i32>, %in3: tensor<i32>):
      %4 = "stablehlo.add"(%in2, %in3) : (tensor<i32>, tensor<i32>) -> tensor<i32>
      stablehlo.return %4 : tensor<i32>
    }) {indices_are_sorted = false, scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [0, 1, 3], inserted_window_dims = [2], scatter_dims_to_operand_dims = [2], index_vector_dim = 1>, unique_indices = false} : (tensor<1x1x1x1xi32>, tensor<1x1xi32>, tensor<1x1x1x1xi32>) -> tensor<1x1x1x1xi32>
    return %1 : tensor<1x1x1x1xi32>
  }
}
