// tilefuzz repro, format 1
// signature: device-rejects in ttir-fusing: mixed-dtypes
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 0.0*8
// arg1: 0*4
module {
  func.func public @main(%arg0: tensor<2x1x2x2xf32>, %arg1: tensor<2x1x1x2xi32> {ttcore.argument_type = #ttcore.argument_type<parameter>}) -> tensor<2x1x1x2xf32> {
    %0 = "stablehlo.composite"(%arg0, %arg1) {composite_attributes = {dim = 2 : i64}, decomposition = @decomposition0, name = "tenstorrent.gather_dim", version = 0 : i32} : (tensor<2x1x2x2xf32>, tensor<2x1x1x2xi32>) -> tensor<2x1x1x2xf32>
    return %0 : tensor<2x1x1x2xf32>
  }
  func.func private @decomposition0(%arg0: tensor<2x1x2x2xf32>, %arg1: tensor<2x1x1x2xi32>) -> tensor<2x1x1x2xf32> {
    %0 = "stablehlo.convert"(%arg0) : (tensor<2x1x2x2xf32>) -> tensor<2x1x2x2xf32>
    %1 = "stablehlo.gather"(%0, %arg1) {dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [2], operand_batching_dims = [0, 1, 3], start_indices_batching_dims = [0, 1, 3], start_index_map = [2], index_vector_dim = 4>, indices_are_sorted = false, slice_sizes = array<i64: 1, 1, 1, 1>} : (tensor<2x1x2x2xf32>, tensor<2x1x1x2xi32>) -> tensor<2x1x1x2xf32>
    %2 = "stablehlo.convert"(%1) : (tensor<2x1x1x2xf32>) -> tensor<2x1x1x2xf32>
    return %2 : tensor<2x1x1x2xf32>
  }
}
