// tilefuzz repro, format 1
// signature: compiler-crash in update-global-to-local-shapes:
// signature: Segmentation fault [stablehlo composite.tilefuzz.rescaled
// signature: rank>4]
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 0.0
// arg1: 0.0
module {
  func.func public @main(%arg0: tensor<1x1x1x1x1xf32>, %arg1: tensor<1x1x1x1x1xf32>) -> tensor<1x1x1x1x1xf32> {
    %0 = "stablehlo.composite"(%arg1, %arg0) {composite_attributes = {dim = -4 : i64}, decomposition = @decomposition0, name = "tilefuzz.rescaled", version = 0 : i32} : (tensor<1x1x1x1x1xf32>, tensor<1x1x1x1x1xf32>) -> tensor<1x1x1x1x1xf32>
    return %0 : tensor<1x1x1x1x1xf32>
  }
  func.func private @decomposition0(%arg0: tensor<1x1x1x1x1xf32>, %arg1: tensor<1x1x1x1x1xf32>) -> tensor<1x1x1x1x1xf32> {
    %0 = "stablehlo.convert"(%arg1) : (tensor<1x1x1x1x1xf32>) -> tensor<1x1x1x1x1xi32>
    %1 = "stablehlo.reshape"(%0) : (tensor<1x1x1x1x1xi32>) -> tensor<1x1x1x1x1x1xi32>
    %2 = "stablehlo.gather"(%arg0, %1) {dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [1], operand_batching_dims = [0, 2, 3, 4], start_indices_batching_dims = [0, 2, 3, 4], start_index_map = [1], index_vector_dim = 5>, indices_are_sorted = false, slice_sizes = array<i64: 1, 1, 1, 1, 1>} : (tensor<1x1x1x1x1xf32>, tensor<1x1x1x1x1x1xi32>) -> tensor<1x1x1x1x1xf32>
    return %2 : tensor<1x1x1x1x1xf32>
  }
}
