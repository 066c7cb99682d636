// tilefuzz repro, format 1
// signature: verifier-error in tfl-optimize: 'tfl.slice' op beginN
// signature: cannot exceed dimension length: N
// target: litert
// build: litert-converter 0.5.0, ai-edge-litert 2.4.1
// options: profile=ttnn-0.81
// arg0: 0.0*4
module {
  func.func public @main(%arg0: tensor<1x2x2xf32>) -> tensor<1x2x1x1xf32> {
    %0 = "stablehlo.constant"() {value = dense<3> : tensor<1x1xi32>} : () -> tensor<1x1xi32>
    %1 = "stablehlo.gather"(%arg0, %0) {dimension_numbers = #stablehlo.gather<offset_dims = [0, 1, 3], start_index_map = [2], index_vector_dim = 1>, indices_are_sorted = false, slice_sizes = array<i64: 1, 2, 1>} : (tensor<1x2x2xf32>, tensor<1x1xi32>) -> tensor<1x2x1x1xf32>
    return %1 : tensor<1x2x1x1xf32>
  }
}
