// tilefuzz repro, format 1
// signature: verifier-error in tfl-legalize-hlo: 'arith.constant' op
// signature: integer return type must be signless
// target: litert
// build: litert-converter 0.5.0, ai-edge-litert 2.4.1
// options: profile=ttnn-0.81
// arg0: 0.0*4
// arg1: 0*4
module {
  func.func public @main(%arg0: tensor<2x2xf32>, %arg1: tensor<2x2xui32>) -> tensor<2x2xf32> {
    %0 = "stablehlo.gather"(%arg0, %arg1) {dimension_numbers = #stablehlo.gather<offset_dims = [0], collapsed_slice_dims = [1], start_index_map = [0, 1], index_vector_dim = 1>, indices_are_sorted = true, slice_sizes = array<i64: 2, 1>} : (tensor<2x2xf32>, tensor<2x2xui32>) -> tensor<2x2xf32>
    return %0 : tensor<2x2xf32>
  }
}
