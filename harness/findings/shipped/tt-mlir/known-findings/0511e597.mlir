// tilefuzz repro, format 1
// signature: wrong-values in
// signature: ttir-to-ttir-decomposition/to-rows_gather-of-integers
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 0.0 -0.0 0.0*2 4.0 0.0 -0.0*2
// arg1: 1*4
module {
  func.func public @main(%arg0: tensor<2x1x4xf32>, %arg1: tensor<1x1x4xi32>) -> tensor<1x1x4xf32> {
    %0 = "stablehlo.composite"(%arg0, %arg1) {composite_attributes = {dim = -3 : i64}, decomposition = @decomposition0, name = "tenstorrent.gather_dim", version = 0 : i32} : (tensor<2x1x4xf32>, tensor<1x1x4xi32>) -> tensor<1x1x4xf32>
    return %0 : tensor<1x1x4xf32>
  }
  func.func private @decomposition0(%arg0: tensor<2x1x4xf32>, %arg1: tensor<1x1x4xi32>) -> tensor<1x1x4xf32> {
    %0 = "stablehlo.convert"(%arg0) : (tensor<2x1x4xf32>) -> tensor<2x1x4xf32>
    %1 = "stablehlo.gather"(%0, %arg1) {dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [0], operand_batching_dims = [1, 2], start_indices_batching_dims = [1, 2], start_index_map = [0], index_vector_dim = 3>, indices_are_sorted = false, slice_sizes = array<i64: 1, 1, 1>} : (tensor<2x1x4xf32>, tensor<1x1x4xi32>) -> tensor<1x1x4xf32>
    %2 = "stablehlo.convert"(%1) : (tensor<1x1x4xf32>) -> tensor<1x1x4xf32>
    return %2 : tensor<1x1x4xf32>
  }
}
