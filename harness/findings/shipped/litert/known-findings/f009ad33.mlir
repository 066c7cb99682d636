// tilefuzz repro, format 1
// signature: verifier-error in tfl-optimize: beginN cannot be negative
// target: litert
// build: litert-converter 0.5.0, ai-edge-litert 2.4.1
// options: profile=ttnn-0.81
// arg0: 0.0*2
module {
  func.func public @main(%arg0: tensor<1x2xf32>) -> tensor<1x1xf32> {
    %0 = "stablehlo.constant"() {value = dense<-2> : tensor<1x1xi32>} : () -> tensor<1x1xi32>
    %1 = "stablehlo.gather"(%arg0, %0) {dimension_numbers = #stablehlo.gather<offset_dims = [0], collapsed_slice_dims = [1], start_index_map = [1], index_vector_dim = 1>, indices_are_sorted = false, slice_sizes = array<i64: 1, 1>} : (tensor<1x2xf32>, tensor<1x1xi32>) -> tensor<1x1xf32>
    return %1 : tensor<1x1xf32>
  }
}
