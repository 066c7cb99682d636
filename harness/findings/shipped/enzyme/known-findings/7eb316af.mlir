// tilefuzz repro, format 1
// signature: compiler-crash in enzyme-hlo/slice_dot_general:
// signature: Segmentation fault
// target: enzyme
// build: enzyme-ad 0.0.16
// options: profile=ttnn-0.81
// arg0: 0.0*4
// arg1: 0.0*4
module {
  func.func public @main(%arg0: tensor<1x2x2xf32>, %arg1: tensor<2x2xf32>) -> tensor<1x2x1xf32> {
    %0 = "stablehlo.dot_general"(%arg0, %arg1) {dot_dimension_numbers = #stablehlo.dot<lhs_contracting_dimensions = [2], rhs_contracting_dimensions = [0]>} : (tensor<1x2x2xf32>, tensor<2x2xf32>) -> tensor<1x2x2xf32>
    %1 = "stablehlo.transpose"(%0) {permutation = array<i64: 0, 2, 1>} : (tensor<1x2x2xf32>) -> tensor<1x2x2xf32>
    %2 = "stablehlo.slice"(%1) {limit_indices = array<i64: 1, 2, 2>, start_indices = array<i64: 0, 0, 1>, strides = array<i64: 1, 1, 2>} : (tensor<1x2x2xf32>) -> tensor<1x2x1xf32>
    return %2 : tensor<1x2x1xf32>
  }
}
