// tilefuzz repro, format 1
// signature: wrong-values in codegen [stablehlo scatter i32]
// target: xla
// build: jaxlib 0.10.2
// options: profile=ttnn-0.81
// arg0: 1*4
module {
  func.func public @main(%arg0: tensor<2x2xi32>) -> tensor<2x1xi32> {
    %0 = "stablehlo.constant"() {value = dense<0> : tensor<2x1xi32>} : () -> tensor<2x1xi32>
    %1 = "stablehlo.constant"() {value = dense<[[0], [0]]> : tensor<2x1xi32>} : () -> tensor<2x1xi32>
    %2 = "stablehlo.scatter"(%0, %1, %arg0) ({
    ^bb0(%in3: tensor<i32>, %in4: tensor<i32>):
      %5 = "stablehlo.add"(%in3, %in4) : (tensor<i32>, tensor<i32>) -> tensor<i32>
      stablehlo.return %5 : tensor<i32>
    }) {indices_are_sorted = false, scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [0], inserted_window_dims = [1], scatter_dims_to_operand_dims = [1], index_vector_dim = 1>, unique_indices = false} : (tensor<2x1xi32>, tensor<2x1xi32>, tensor<2x2xi32>) -> tensor<2x1xi32>
    return %2 : tensor<2x1xi32>
  }
}
