// tilefuzz repro, format 1
// signature: verifier-error in execute: PATH num_inputs !=
// signature: subgraph->inputsN.sizeN (N != N)Node number N
// signature: (STABLEHLO_CASE) failed to prepare.
// target: litert
// build: litert-converter 0.5.0, ai-edge-litert 2.4.1
// options: profile=ttnn-0.81
// arg0: 0.0
// arg1: 0.0
// arg2: 0
// arg3: 0.0
// arg4: 0.0
module {
  func.func public @main(%arg0: tensor<1x1x1x1xf32>, %arg1: tensor<1x1x1x1xf32>, %arg2: tensor<i32>, %arg3: tensor<1x1x1x1xf32>, %arg4: tensor<1x1xf32>) -> tensor<1x1x1x1xf32> {
    %0 = "stablehlo.composite"(%arg0, %arg3, %arg1, %arg4) {composite_attributes = {is_causal = false}, decomposition = @decomposition0, name = "tilefuzz.rescaled", version = 0 : i32} : (tensor<1x1x1x1xf32>, tensor<1x1x1x1xf32>, tensor<1x1x1x1xf32>, tensor<1x1xf32>) -> tensor<1x1x1x1xf32>
    %1 = "stablehlo.case"(%arg2) ({
      stablehlo.return %arg0 : tensor<1x1x1x1xf32>
    }, {
      stablehlo.return %0 : tensor<1x1x1x1xf32>
    }, {
      stablehlo.return %0 : tensor<1x1x1x1xf32>
    }) : (tensor<i32>) -> tensor<1x1x1x1xf32>
    return %1 : tensor<1x1x1x1xf32>
  }
  func.func private @decomposition0(%arg0: tensor<1x1x1x1xf32>, %arg1: tensor<1x1x1x1xf32>, %arg2: tensor<1x1x1x1xf32>, %arg3: tensor<1x1xf32>) -> tensor<1x1x1x1xf32> {
    %0 = "stablehlo.dot_general"(%arg0, %arg1) {dot_dimension_numbers = #stablehlo.dot<lhs_batching_dimensions = [0, 1], rhs_batching_dimensions = [0, 1], lhs_contracting_dimensions = [3], rhs_contracting_dimensions = [3]>} : (tensor<1x1x1x1xf32>, tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32>
    %1 = "stablehlo.constant"() {value = dense<5.000000e-01> : tensor<f32>} : () -> tensor<f32>
    %2 = "stablehlo.broadcast_in_dim"(%1) {broadcast_dimensions = array<i64>} : (tensor<f32>) -> tensor<1x1x1x1xf32>
    %3 = "stablehlo.multiply"(%0, %2) : (tensor<1x1x1x1xf32>, tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32>
    %4 = "stablehlo.broadcast_in_dim"(%arg3) {broadcast_dimensions = array<i64: 2, 3>} : (tensor<1x1xf32>) -> tensor<1x1x1x1xf32>
    %5 = "stablehlo.add"(%3, %4) : (tensor<1x1x1x1xf32>, tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32>
    %6 = "stablehlo.constant"() {value = dense<0xFF800000> : tensor<f32>} : () -> tensor<f32>
    %7 = "stablehlo.reduce"(%5, %6) ({
    ^bb0(%in8: tensor<f32>, %in9: tensor<f32>):
      %10 = "stablehlo.maximum"(%in8, %in9) : (tensor<f32>, tensor<f32>) -> tensor<f32>
      stablehlo.return %10 : tensor<f32>
    }) {dimensions = array<i64: 3>} : (tensor<1x1x1x1xf32>, tensor<f32>) -> tensor<1x1x1xf32>
    %11 = "stablehlo.reshape"(%7) : (tensor<1x1x1xf32>) -> tensor<1x1x1x1xf32>
    %12 = "stablehlo.broadcast_in_dim"(%11) {broadcast_dimensions = array<i64: 0, 1, 2, 3>} : (tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32>
    %13 = "stablehlo.subtract"(%5, %12) : (tensor<1x1x1x1xf32>, tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32>
    %14 = "stablehlo.exponential"(%13) : (tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32>
    %15 = "stablehlo.constant"() {value = dense<0.000000e+00> : tensor<f32>} : () -> tensor<f32>
    %16 = "stablehlo.reduce"(%14, %15) ({
    ^bb0(%in17: tensor<f32>, %in18: tensor<f32>):
      %19 = "stablehlo.add"(%in17, %in18) : (tensor<f32>, tensor<f32>) -> tensor<f32>
      stablehlo.return %19 : tensor<f32>
    }) {dimensions = array<i64: 3>} : (tensor<1x1x1x1xf32>, tensor<f32>) -> tensor<1x1x1xf32>
    %20 = "stablehlo.reshape"(%16) : (tensor<1x1x1xf32>) -> tensor<1x1x1x1xf32>
    %21 = "stablehlo.broadcast_in_dim"(%20) {broadcast_dimensions = array<i64: 0, 1, 2, 3>} : (tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32>
    %22 = "stablehlo.divide"(%14, %21) : (tensor<1x1x1x1xf32>, tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32>
    %23 = "stablehlo.dot_general"(%22, %arg2) {dot_dimension_numbers = #stablehlo.dot<lhs_batching_dimensions = [0, 1], rhs_batching_dimensions = [0, 1], lhs_contracting_dimensions = [3], rhs_contracting_dimensions = [2]>} : (tensor<1x1x1x1xf32>, tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32>
    return %23 : tensor<1x1x1x1xf32>
  }
}
