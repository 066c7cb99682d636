// tilefuzz repro, format 1
// signature: verifier-error in iree-stablehlo-to-linalg-ext:
// signature: 'iree_linalg_ext.scatter' op expected indices to be equal
// signature: to batch rank or batch rank + N
// target: iree
// build: iree-base-compiler 3.14.0
// options: profile=ttnn-0.81
// arg0: 0
// arg1: 0.0
// arg2: 0.0
module {
  func.func public @main(%arg0: tensor<1x1xi32>, %arg1: tensor<1x1xf32>, %arg2: tensor<1x1xf32>) -> tensor<1x1xf32> {
    %0 = "stablehlo.scatter"(%arg2, %arg0, %arg1) ({
    ^bb0(%in1: tensor<f32>, %in2: tensor<f32>):
      %3 = "stablehlo.multiply"(%in1, %in2) : (tensor<f32>, tensor<f32>) -> tensor<f32>
      stablehlo.return %3 : tensor<f32>
    }) {indices_are_sorted = false, scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [0], input_batching_dims = [0], scatter_indices_batching_dims = [0], scatter_dims_to_operand_dims = [1], index_vector_dim = 1>, unique_indices = false} : (tensor<1x1xf32>, tensor<1x1xi32>, tensor<1x1xf32>) -> tensor<1x1xf32>
    return %0 : tensor<1x1xf32>
  }
}
