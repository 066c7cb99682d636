// tilefuzz repro, format 1
// signature: wrong-values in scatter_expander [stablehlo scatter ui8]
// target: xla
// build: jaxlib 0.10.2
// options: profile=ttnn-0.81
// arg0: 0.0*40000
// arg1: 255
// arg2: 1.0
module {
  func.func public @main(%arg0: tensor<40000xf32>, %arg1: tensor<1x1xui8>, %arg2: tensor<1xf32>) -> tensor<40000xf32> {
    %0 = "stablehlo.scatter"(%arg0, %arg1, %arg2) ({
    ^bb0(%in1: tensor<f32>, %in2: tensor<f32>):
      stablehlo.return %in2 : tensor<f32>
    }) {indices_are_sorted = false, scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>, unique_indices = false} : (tensor<40000xf32>, tensor<1x1xui8>, tensor<1xf32>) -> tensor<40000xf32>
    return %0 : tensor<40000xf32>
  }
}
