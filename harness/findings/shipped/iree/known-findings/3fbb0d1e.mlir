// tilefuzz repro, format 1
// signature: verifier-error in iree-stablehlo-to-linalg-ext:
// signature: 'iree_linalg_ext.scatter' op shape of update value dim#N
// signature: must match original value at dim#N
// target: iree
// build: iree-base-compiler 3.14.0
// options: profile=ttnn-0.81
// arg0: 0.0*4
// arg1: 0.0*2
// arg2: 0*2
module {
  func.func public @main(%arg0: tensor<2x2xf32>, %arg1: tensor<2xf32>, %arg2: tensor<2x1xi32>) -> tensor<2x2xf32> {
    %0 = "stablehlo.scatter"(%arg0, %arg2, %arg1) ({
    ^bb0(%in1: tensor<f32>, %in2: tensor<f32>):
      %3 = "stablehlo.maximum"(%in1, %in2) : (tensor<f32>, tensor<f32>) -> tensor<f32>
      stablehlo.return %3 : tensor<f32>
    }) {indices_are_sorted = false, scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0, 1], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>, unique_indices = false} : (tensor<2x2xf32>, tensor<2x1xi32>, tensor<2xf32>) -> tensor<2x2xf32>
    return %0 : tensor<2x2xf32>
  }
}
