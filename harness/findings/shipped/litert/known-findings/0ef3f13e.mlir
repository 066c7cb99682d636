// tilefuzz repro, format 1
// signature: wrong-values in compiler [stablehlo
// signature: divide+reduce_window+scatter+transpose* i32]
// target: litert
// build: litert-converter 0.5.0, ai-edge-litert 2.4.1
// options: profile=ttnn-0.81
// arg0: 1.0*168
// arg1: 0.0*80
// arg2: 0*4
module {
  func.func public @main(%arg0: tensor<1x4x6x7xf32>, %arg1: tensor<1x4x4x5xf32>, %arg2: tensor<4xi32>) -> tensor<1x4x4x5xf32> {
    %0 = "stablehlo.transpose"(%arg0) {permutation = array<i64: 0, 2, 3, 1>} : (tensor<1x4x6x7xf32>) -> tensor<1x6x7x4xf32>
    %1 = "stablehlo.transpose"(%0) {permutation = array<i64: 0, 2, 1, 3>} : (tensor<1x6x7x4xf32>) -> tensor<1x7x6x4xf32>
    %2 = "stablehlo.constant"() {value = dense<0.000000e+00> : tensor<f32>} : () -> tensor<f32>
    %3 = "stablehlo.reduce_window"(%1, %2) ({
    ^bb0(%in4: tensor<f32>, %in5: tensor<f32>):
      %6 = "stablehlo.add"(%in4, %in5) : (tensor<f32>, tensor<f32>) -> tensor<f32>
      stablehlo.return %6 : tensor<f32>
    }) {base_dilations = array<i64: 1, 1, 1, 1>, padding = dense<[[0, 0], [0, 0], [0, 0], [0, 0]]> : tensor<4x2xi64>, window_dilations = array<i64: 1, 1, 1, 1>, window_dimensions = array<i64: 1, 3, 3, 1>, window_strides = array<i64: 1, 1, 1, 1>} : (tensor<1x7x6x4xf32>, tensor<f32>) -> tensor<1x5x4x4xf32>
    %7 = "stablehlo.constant"() {value = dense<9.000000e+00> : tensor<1x5x4x4xf32>} : () -> tensor<1x5x4x4xf32>
    %8 = "stablehlo.divide"(%3, %7) : (tensor<1x5x4x4xf32>, tensor<1x5x4x4xf32>) -> tensor<1x5x4x4xf32>
    %9 = "stablehlo.transpose"(%8) {permutation = array<i64: 0, 2, 1, 3>} : (tensor<1x5x4x4xf32>) -> tensor<1x4x5x4xf32>
    %10 = "stablehlo.transpose"(%9) {permutation = array<i64: 0, 3, 1, 2>} : (tensor<1x4x5x4xf32>) -> tensor<1x4x4x5xf32>
    %11 = "stablehlo.scatter"(%arg1, %arg2, %10) ({
    ^bb0(%in12: tensor<f32>, %in13: tensor<f32>):
      stablehlo.return %in13 : tensor<f32>
    }) {indices_are_sorted = false, scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [0, 1, 2, 3], scatter_dims_to_operand_dims = [0, 1, 2, 3], index_vector_dim = 0>, unique_indices = false} : (tensor<1x4x4x5xf32>, tensor<4xi32>, tensor<1x4x4x5xf32>) -> tensor<1x4x4x5xf32>
    return %11 : tensor<1x4x4x5xf32>
  }
}
