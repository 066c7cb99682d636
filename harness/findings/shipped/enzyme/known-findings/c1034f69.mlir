// tilefuzz repro, format 1
// signature: verifier-error in enzyme-hlo/scatter_op_canon: number of
// signature: output elements N doesn't match expected number of
// signature: elements N
// target: enzyme
// build: enzyme-ad 0.0.16
// options: profile=ttnn-0.81
// arg0: 0.0*2
// arg1: 0.0*6
module {
  func.func public @main(%arg0: tensor<2xf32>, %arg1: tensor<6xf32>) -> tensor<6xf32> {
    %0 = "stablehlo.constant"() {value = dense<[3]> : tensor<1xi32>} : () -> tensor<1xi32>
    %1 = "stablehlo.scatter"(%arg1, %0, %arg0) ({
    ^bb0(%in2: tensor<f32>, %in3: tensor<f32>):
      stablehlo.return %in3 : tensor<f32>
    }) {indices_are_sorted = false, scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 0>, unique_indices = false} : (tensor<6xf32>, tensor<1xi32>, tensor<2xf32>) -> tensor<6xf32>
    return %1 : tensor<6xf32>
  }
}
