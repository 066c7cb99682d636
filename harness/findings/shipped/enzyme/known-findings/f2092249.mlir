// tilefuzz repro, format 1
// signature: wrong-values in enzyme-hlo/scatter_op_canon
// target: enzyme
// build: enzyme-ad 0.0.16
// options: profile=ttnn-0.81
// arg0: 1.0
// arg1: 0.0*2
module {
  func.func public @main(%arg0: tensor<f32>, %arg1: tensor<2xf32>) -> tensor<2xf32> {
    %0 = "stablehlo.reshape"(%arg0) : (tensor<f32>) -> tensor<1xf32>
    %1 = "stablehlo.broadcast_in_dim"(%0) {broadcast_dimensions = array<i64: 0>} : (tensor<1xf32>) -> tensor<2xf32>
    %2 = "stablehlo.constant"() {value = dense<[0]> : tensor<1xi32>} : () -> tensor<1xi32>
    %3 = "stablehlo.scatter"(%arg1, %2, %1) ({
    ^bb0(%in4: tensor<f32>, %in5: tensor<f32>):
      stablehlo.return %in5 : tensor<f32>
    }) {indices_are_sorted = false, scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 0>, unique_indices = false} : (tensor<2xf32>, tensor<1xi32>, tensor<2xf32>) -> tensor<2xf32>
    return %3 : tensor<2xf32>
  }
}
