// tilefuzz repro, format 1
// signature: wrong-values in input [stablehlo gather i32]
// target: iree
// build: iree-base-compiler 3.14.0
// options: profile=ttnn-0.81
// arg0: 1.0*4
// arg1: -2
module {
  func.func public @main(%arg0: tensor<2x2xf32>, %arg1: tensor<1x1xi32>) -> tensor<1x2xf32> {
    %0 = "stablehlo.gather"(%arg0, %arg1) {dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, indices_are_sorted = false, slice_sizes = array<i64: 1, 2>} : (tensor<2x2xf32>, tensor<1x1xi32>) -> tensor<1x2xf32>
    return %0 : tensor<1x2xf32>
  }
}
