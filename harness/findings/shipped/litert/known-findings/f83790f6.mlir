// tilefuzz repro, format 1
// signature: wrong-values in compiler [stablehlo scatter i32]
// target: litert
// build: litert-converter 0.5.0, ai-edge-litert 2.4.1
// options: profile=ttnn-0.81
// arg0: 0.0
// arg1: 0
// arg2: 1.0
module {
  func.func public @main(%arg0: tensor<1x1xf32>, %arg1: tensor<1x1xi32>, %arg2: tensor<1x1xf32>) -> tensor<1x1xf32> {
    %0 = "stablehlo.scatter"(%arg0, %arg1, %arg2) ({
    ^bb0(%in1: tensor<f32>, %in2: tensor<f32>):
      stablehlo.return %in1 : tensor<f32>
    }) {indices_are_sorted = false, scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>, unique_indices = false} : (tensor<1x1xf32>, tensor<1x1xi32>, tensor<1x1xf32>) -> tensor<1x1xf32>
    return %0 : tensor<1x1xf32>
  }
}
