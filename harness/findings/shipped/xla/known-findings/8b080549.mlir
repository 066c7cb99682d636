// tilefuzz repro, format 1
// signature: wrong-values in ynn-fusion [stablehlo
// signature: broadcast_in_dim*+dot_general+reduce]
// target: xla
// build: jaxlib 0.10.2
// options: profile=ttnn-0.81
// arg0: 1.0*2048
// arg1: 1.0
// arg2: 0.0
module {
  func.func public @main(%arg0: tensor<2x32x32xf32>, %arg1: tensor<f32>, %arg2: tensor<f32>) -> tensor<2x32x32xf32> {
    %0 = "stablehlo.broadcast_in_dim"(%arg1) {broadcast_dimensions = array<i64>} : (tensor<f32>) -> tensor<32x32xf32>
    %1 = "stablehlo.dot_general"(%arg0, %0) {dot_dimension_numbers = #stablehlo.dot<lhs_contracting_dimensions = [2], rhs_contracting_dimensions = [0]>} : (tensor<2x32x32xf32>, tensor<32x32xf32>) -> tensor<2x32x32xf32>
    %2 = "stablehlo.broadcast_in_dim"(%1) {broadcast_dimensions = array<i64: 1, 2, 3>} : (tensor<2x32x32xf32>) -> tensor<2x2x32x32xf32>
    %3 = "stablehlo.reduce"(%2, %arg2) ({
    ^bb0(%in4: tensor<f32>, %in5: tensor<f32>):
      %6 = "stablehlo.maximum"(%in4, %in5) : (tensor<f32>, tensor<f32>) -> tensor<f32>
      stablehlo.return %6 : tensor<f32>
    }) {dimensions = array<i64: 0>} : (tensor<2x2x32x32xf32>, tensor<f32>) -> tensor<2x32x32xf32>
    return %3 : tensor<2x32x32xf32>
  }
}
