// tilefuzz repro, format 1
// signature: compiler-crash in tfl-legalize-hlo: Segmentation fault
// signature: [stablehlo gather i16]
// target: litert
// build: litert-converter 0.5.0, ai-edge-litert 2.4.1
// options: profile=ttnn-0.81
// arg0: 0*4
module {
  func.func public @main(%arg0: tensor<2x2xi16>) -> tensor<2x1xi16> {
    %0 = "stablehlo.gather"(%arg0, %arg0) {dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0, 1], index_vector_dim = 1>, indices_are_sorted = false, slice_sizes = array<i64: 1, 1>} : (tensor<2x2xi16>, tensor<2x2xi16>) -> tensor<2x1xi16>
    return %0 : tensor<2x1xi16>
  }
}
