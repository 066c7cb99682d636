// tilefuzz repro, format 1
// signature: verifier-error in execute: PATH
// signature: indices_has_only_positive_elements was not true.Node
// signature: number N (GATHER_ND) failed to invoke.
// target: litert
// build: litert-converter 0.5.0, ai-edge-litert 2.4.1
// options: profile=ttnn-0.81
// arg0: 0.0
// arg1: -1
module {
  func.func public @main(%arg0: tensor<1x1x1xf32>, %arg1: tensor<1x1x1xi32>) -> tensor<1x1x1x1xf32> {
    %0 = "stablehlo.gather"(%arg0, %arg1) {dimension_numbers = #stablehlo.gather<offset_dims = [2, 3], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 2>, indices_are_sorted = false, slice_sizes = array<i64: 1, 1, 1>} : (tensor<1x1x1xf32>, tensor<1x1x1xi32>) -> tensor<1x1x1x1xf32>
    return %0 : tensor<1x1x1x1xf32>
  }
}
