// tilefuzz repro, format 1
// signature: compiler-crash in update-global-to-local-shapes:
// signature: Segmentation fault [stablehlo
// signature: composite.tenstorrent.gather_dim i32]
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 0.0
// arg1: 0
module {
  func.func public @main(%arg0: tensor<1x1x1x1xf32>, %arg1: tensor<1x1x1x1xi32>) -> tensor<1x1x1x1xf32> {
    %0 = "stablehlo.composite"(%arg0, %arg1) {composite_attributes = {dim = 3 : i64}, decomposition = @decomposition0, name = "tenstorrent.gather_dim", version = 0 : i32} : (tensor<1x1x1x1xf32>, tensor<1x1x1x1xi32>) -> tensor<1x1x1x1xf32>
    return %0 : tensor<1x1x1x1xf32>
  }
  func.func private @decomposition0(%arg0: tensor<1x1x1x1xf32>, %arg1: tensor<1x1x1x1xi32>) -> tensor<1x1x1x1xf32> {
    %0 = "stablehlo.gather"(%arg0, %arg1) {dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [3], operand_batching_dims = [0, 1, 2], start_indices_batching_dims = [0, 1, 2], start_index_map = [3], index_vector_dim = 4>, indices_are_sorted = false, slice_sizes = array<i64: 1, 1, 1, 1>} : (tensor<1x1x1x1xf32>, tensor<1x1x1x1xi32>) -> tensor<1x1x1x1xf32>
    return %0 : tensor<1x1x1x1xf32>
  }
}
