// tilefuzz repro, format 1
// signature: wrong-values in enzyme-hlo/scatter_indices_are_unique
// target: enzyme
// build: enzyme-ad 0.0.16
// options: profile=ttnn-0.81
// arg0: 1.0*6
module {
  func.func public @main(%arg0: tensor<3x2xf32>) -> tensor<5xf32> {
    %0 = "stablehlo.constant"() {value = dense<0.000000e+00> : tensor<5xf32>} : () -> tensor<5xf32>
    %1 = "stablehlo.constant"() {value = dense<[[1], [0], [3]]> : tensor<3x1xi32>} : () -> tensor<3x1xi32>
    %2 = "stablehlo.scatter"(%0, %1, %arg0) ({
    ^bb0(%in3: tensor<f32>, %in4: tensor<f32>):
      %5 = "stablehlo.add"(%in3, %in4) : (tensor<f32>, tensor<f32>) -> tensor<f32>
      stablehlo.return %5 : tensor<f32>
    }) {indices_are_sorted = false, scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>, unique_indices = false} : (tensor<5xf32>, tensor<3x1xi32>, tensor<3x2xf32>) -> tensor<5xf32>
    return %2 : tensor<5xf32>
  }
}
