// tilefuzz repro, format 1
// signature: wrong-values in
// signature: ttir-to-ttir-decomposition/to-add+multiply+rows_gather-of-integers
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 0.0*3 1.0
// arg1: 0*4
module {
  func.func public @main(%arg0: tensor<1x2x2x1xf32>, %arg1: tensor<1x2x2x1xi32>) -> tensor<1x2x2x1xf32> {
    %0 = "stablehlo.composite"(%arg0, %arg1) {composite_attributes = {dim = -2 : i64}, decomposition = @decomposition0, name = "tenstorrent.gather", version = 0 : i32} : (tensor<1x2x2x1xf32>, tensor<1x2x2x1xi32>) -> tensor<1x2x2x1xf32>
    return %0 : tensor<1x2x2x1xf32>
  }
  func.func private @decomposition0(%arg0: tensor<1x2x2x1xf32>, %arg1: tensor<1x2x2x1xi32>) -> tensor<1x2x2x1xf32> {
    %0 = "stablehlo.convert"(%arg0) : (tensor<1x2x2x1xf32>) -> tensor<1x2x2x1xf32>
    %1 = "stablehlo.gather"(%0, %arg1) {dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [2], operand_batching_dims = [0, 1, 3], start_indices_batching_dims = [0, 1, 3], start_index_map = [2], index_vector_dim = 4>, indices_are_sorted = false, slice_sizes = array<i64: 1, 1, 1, 1>} : (tensor<1x2x2x1xf32>, tensor<1x2x2x1xi32>) -> tensor<1x2x2x1xf32>
    %2 = "stablehlo.convert"(%1) : (tensor<1x2x2x1xf32>) -> tensor<1x2x2x1xf32>
    return %2 : tensor<1x2x2x1xf32>
  }
}
