// tilefuzz repro, format 1
// signature: device-rejects in ttir-to-ttir-decomposition: mixed-dtypes
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 0.0*27
// arg1: 0*9
module {
  func.func public @main(%arg0: tensor<3x3x3xf32>, %arg1: tensor<3x1x3xi32>) -> tensor<3x1x3xf32> {
    %0 = "stablehlo.composite"(%arg0, %arg1) {composite_attributes = {dim = 1 : i64}, decomposition = @decomposition0, name = "tenstorrent.gather", version = 0 : i32} : (tensor<3x3x3xf32>, tensor<3x1x3xi32>) -> tensor<3x1x3xf32>
    return %0 : tensor<3x1x3xf32>
  }
  func.func private @decomposition0(%arg0: tensor<3x3x3xf32>, %arg1: tensor<3x1x3xi32>) -> tensor<3x1x3xf32> {
    %0 = "stablehlo.convert"(%arg0) : (tensor<3x3x3xf32>) -> tensor<3x3x3xf32>
    %1 = "stablehlo.gather"(%0, %arg1) {dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [1], operand_batching_dims = [0, 2], start_indices_batching_dims = [0, 2], start_index_map = [1], index_vector_dim = 3>, indices_are_sorted = false, slice_sizes = array<i64: 1, 1, 1>} : (tensor<3x3x3xf32>, tensor<3x1x3xi32>) -> tensor<3x1x3xf32>
    %2 = "stablehlo.convert"(%1) : (tensor<3x1x3xf32>) -> tensor<3x1x3xf32>
    return %2 : tensor<3x1x3xf32>
  }
}
