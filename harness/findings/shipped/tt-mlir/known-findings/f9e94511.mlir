// tilefuzz repro, format 1
// signature: device-rejects in convert-ttir-to-ttnn: unsigned-neg
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 0
// arg1: 0
// arg2: 0
module {
  func.func public @main(%arg0: tensor<1xui32>, %arg1: tensor<1x1xi32>, %arg2: tensor<1xui32>) -> tensor<1xui32> {
    %0 = "stablehlo.scatter"(%arg0, %arg1, %arg2) ({
    ^bb0(%in1: tensor<ui32>, %in2: tensor<ui32>):
      %3 = "stablehlo.subtract"(%in1, %in2) : (tensor<ui32>, tensor<ui32>) -> tensor<ui32>
      stablehlo.return %3 : tensor<ui32>
    }) {indices_are_sorted = false, scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 0>, unique_indices = false} : (tensor<1xui32>, tensor<1x1xi32>, tensor<1xui32>) -> tensor<1xui32>
    return %0 : tensor<1xui32>
  }
}
