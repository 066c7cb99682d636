// tilefuzz repro, format 1
// signature: verifier-error in ttnn-memory-management:
// signature: 'ttnn.slice_static' op Input must be at least a ND tensor
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 0.0*4
// arg1: 0
module {
  func.func public @main(%arg0: tensor<1x2x2xf32>, %arg1: tensor<i32>) -> tensor<1x2xf32> {
    %0 = "stablehlo.gather"(%arg0, %arg1) {dimension_numbers = #stablehlo.gather<offset_dims = [0, 1], collapsed_slice_dims = [2], start_index_map = [1], index_vector_dim = 0>, indices_are_sorted = false, slice_sizes = array<i64: 1, 2, 1>} : (tensor<1x2x2xf32>, tensor<i32>) -> tensor<1x2xf32>
    return %0 : tensor<1x2xf32>
  }
}
