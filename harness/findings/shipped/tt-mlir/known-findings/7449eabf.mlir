// tilefuzz repro, format 1
// signature: wrong-values in const-eval-hoist-transform [stablehlo
// signature: convert+scatter i1 i32]
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 0
// arg1: 1
// arg2: 0
module {
  func.func public @main(%arg0: tensor<1x1x1x1xi1> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg1: tensor<1x1x1x1xi1>, %arg2: tensor<1xi32>) -> tensor<1x1x1x1xf32> {
    %0 = "stablehlo.scatter"(%arg0, %arg2, %arg1) ({
    ^bb0(%in1: tensor<i1>, %in2: tensor<i1>):
      stablehlo.return %in2 : tensor<i1>
    }) {indices_are_sorted = false, scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [0, 1, 3], inserted_window_dims = [2], scatter_dims_to_operand_dims = [2], index_vector_dim = 1>, unique_indices = false} : (tensor<1x1x1x1xi1>, tensor<1xi32>, tensor<1x1x1x1xi1>) -> tensor<1x1x1x1xi1>
    %3 = "stablehlo.convert"(%0) : (tensor<1x1x1x1xi1>) -> tensor<1x1x1x1xf32>
    return %3 : tensor<1x1x1x1xf32>
  }
}
