// tilefuzz repro, format 1
// signature: precision in compiler [stablehlo
// signature: add+broadcast_in_dim*+divide+dot_general*+exponential+multiply+reduce+transpose
// signature: non-finite]
// target: litert
// build: litert-converter 0.5.0, ai-edge-litert 2.4.1
// options: profile=ttnn-0.81
// arg0: 0.0*4 -0.75 1.0 -1.375 1.125
// arg1: 0.0 1.0 0.0*2
// arg2: 0.0*4 -0.35355338 0.044194173 -0.22097087 0.30935922
// arg3: 0.0*5 -inf 0.0*2
// arg4: 0.35355338*8
module {
  func.func public @main(%arg0: tensor<2x2x2xf32>, %arg1: tensor<1x2x2xf32>, %arg2: tensor<2x2x2xf32>, %arg3: tensor<2x2x2xf32>, %arg4: tensor<2x2x2xf32>) -> tensor<2x2x2xf32> {
    %0 = "stablehlo.broadcast_in_dim"(%arg1) {broadcast_dimensions = array<i64: 0, 1, 2>} : (tensor<1x2x2xf32>) -> tensor<2x2x2xf32>
    %1 = "stablehlo.transpose"(%0) {permutation = array<i64: 0, 2, 1>} : (tensor<2x2x2xf32>) -> tensor<2x2x2xf32>
    %2 = "stablehlo.dot_general"(%1, %arg2) {dot_dimension_numbers = #stablehlo.dot<lhs_batching_dimensions = [0], rhs_batching_dimensions = [0], lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [2]>} : (tensor<2x2x2xf32>, tensor<2x2x2xf32>) -> tensor<2x2x2xf32>
    %3 = "stablehlo.multiply"(%2, %arg4) : (tensor<2x2x2xf32>, tensor<2x2x2xf32>) -> tensor<2x2x2xf32>
    %4 = "stablehlo.add"(%arg3, %3) : (tensor<2x2x2xf32>, tensor<2x2x2xf32>) -> tensor<2x2x2xf32>
    %5 = "stablehlo.exponential"(%4) : (tensor<2x2x2xf32>) -> tensor<2x2x2xf32>
    %6 = "stablehlo.constant"() {value = dense<0.000000e+00> : tensor<f32>} : () -> tensor<f32>
    %7 = "stablehlo.reduce"(%5, %6) ({
    ^bb0(%in8: tensor<f32>, %in9: tensor<f32>):
      %10 = "stablehlo.add"(%in8, %in9) : (tensor<f32>, tensor<f32>) -> tensor<f32>
      stablehlo.return %10 : tensor<f32>
    }) {dimensions = array<i64: 2>} : (tensor<2x2x2xf32>, tensor<f32>) -> tensor<2x2xf32>
    %11 = "stablehlo.broadcast_in_dim"(%7) {broadcast_dimensions = array<i64: 0, 1>} : (tensor<2x2xf32>) -> tensor<2x2x1xf32>
    %12 = "stablehlo.broadcast_in_dim"(%11) {broadcast_dimensions = array<i64: 0, 1, 2>} : (tensor<2x2x1xf32>) -> tensor<2x2x2xf32>
    %13 = "stablehlo.divide"(%5, %12) : (tensor<2x2x2xf32>, tensor<2x2x2xf32>) -> tensor<2x2x2xf32>
    %14 = "stablehlo.dot_general"(%arg0, %13) {dot_dimension_numbers = #stablehlo.dot<lhs_batching_dimensions = [0], rhs_batching_dimensions = [0], lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [2]>} : (tensor<2x2x2xf32>, tensor<2x2x2xf32>) -> tensor<2x2x2xf32>
    return %14 : tensor<2x2x2xf32>
  }
}
