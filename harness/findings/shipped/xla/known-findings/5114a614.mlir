// tilefuzz repro, format 1
// signature: wrong-values in codegen [stablehlo scatter-variadic i32]
// target: xla
// build: jaxlib 0.10.2
// options: profile=ttnn-0.81
// arg0: 0*3
// arg1: 0 2
// arg2: 1 2
// arg3: 7 8
module {
  func.func public @main(%arg0: tensor<3xi32>, %arg1: tensor<2x1xi32>, %arg2: tensor<2xi32>, %arg3: tensor<2xi32>) -> tensor<3xi32> {
    %0:2 = "stablehlo.scatter"(%arg0, %arg0, %arg1, %arg2, %arg3) ({
    ^bb0(%in1: tensor<i32>, %in2: tensor<i32>, %in3: tensor<i32>, %in4: tensor<i32>):
      stablehlo.return %in3, %in4 : tensor<i32>, tensor<i32>
    }) {indices_are_sorted = false, scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>, unique_indices = false} : (tensor<3xi32>, tensor<3xi32>, tensor<2x1xi32>, tensor<2xi32>, tensor<2xi32>) -> (tensor<3xi32>, tensor<3xi32>)
    return %0#1 : tensor<3xi32>
  }
}
