// tilefuzz repro, format 1
// signature: wrong-values in stablehlo-fusing/add+scatter-of-integers
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 0.0*4
// arg1: 1.0*4
// arg2: 0*3 1
module {
  func.func public @main(%arg0: tensor<2x2xf32>, %arg1: tensor<2x2xf32>, %arg2: tensor<2x2x1xi32>) -> tensor<2x2xf32> {
    %0 = "stablehlo.iota"() {iota_dimension = 1 : i64} : () -> tensor<2x2x1xi32>
    %1 = "stablehlo.concatenate"(%arg2, %0) {dimension = 2 : i64} : (tensor<2x2x1xi32>, tensor<2x2x1xi32>) -> tensor<2x2x2xi32>
    %2 = "stablehlo.scatter"(%arg0, %1, %arg1) ({
    ^bb0(%in3: tensor<f32>, %in4: tensor<f32>):
      %5 = "stablehlo.add"(%in3, %in4) : (tensor<f32>, tensor<f32>) -> tensor<f32>
      stablehlo.return %5 : tensor<f32>
    }) {indices_are_sorted = false, scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0, 1], scatter_dims_to_operand_dims = [0, 1], index_vector_dim = 2>, unique_indices = false} : (tensor<2x2xf32>, tensor<2x2x2xi32>, tensor<2x2xf32>) -> tensor<2x2xf32>
    return %2 : tensor<2x2xf32>
  }
}
