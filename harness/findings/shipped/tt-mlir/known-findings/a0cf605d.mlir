// tilefuzz repro, format 1
// signature: wrong-values in
// signature: ttir-fusing/to-eq+max+scaled_dot_product_attention
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 0.0*8
// arg1: 0.0*8
// arg2: 1.0*8
// arg3: 1*2
// arg4: 0.0*8
module {
  func.func public @main(%arg0: tensor<1x2x2x2xf32>, %arg1: tensor<1x2x2x2xf32>, %arg2: tensor<1x2x2x2xf32>, %arg3: tensor<1x1x2x1xi1>, %arg4: tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32> {
    %0 = "stablehlo.transpose"(%arg1) {permutation = array<i64: 0, 1, 3, 2>} : (tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32>
    %1 = "stablehlo.dot_general"(%arg0, %0) {dot_dimension_numbers = #stablehlo.dot<lhs_batching_dimensions = [0, 1], rhs_batching_dimensions = [0, 1], lhs_contracting_dimensions = [3], rhs_contracting_dimensions = [2]>} : (tensor<1x2x2x2xf32>, tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32>
    %2 = "stablehlo.add"(%1, %arg4) : (tensor<1x2x2x2xf32>, tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32>
    %3 = "stablehlo.exponential"(%2) : (tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32>
    %4 = "stablehlo.constant"() {value = dense<0.000000e+00> : tensor<f32>} : () -> tensor<f32>
    %5 = "stablehlo.reduce"(%3, %4) ({
    ^bb0(%in6: tensor<f32>, %in7: tensor<f32>):
      %8 = "stablehlo.add"(%in6, %in7) : (tensor<f32>, tensor<f32>) -> tensor<f32>
      stablehlo.return %8 : tensor<f32>
    }) {dimensions = array<i64: 3>} : (tensor<1x2x2x2xf32>, tensor<f32>) -> tensor<1x2x2xf32>
    %9 = "stablehlo.broadcast_in_dim"(%5) {broadcast_dimensions = array<i64: 0, 1, 2>} : (tensor<1x2x2xf32>) -> tensor<1x2x2x1xf32>
    %10 = "stablehlo.broadcast_in_dim"(%9) {broadcast_dimensions = array<i64: 0, 1, 2, 3>} : (tensor<1x2x2x1xf32>) -> tensor<1x2x2x2xf32>
    %11 = "stablehlo.divide"(%3, %10) : (tensor<1x2x2x2xf32>, tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32>
    %12 = "stablehlo.constant"() {value = dense<0.000000e+00> : tensor<1x2x2x2xf32>} : () -> tensor<1x2x2x2xf32>
    %13 = "stablehlo.broadcast_in_dim"(%arg3) {broadcast_dimensions = array<i64: 0, 1, 2, 3>} : (tensor<1x1x2x1xi1>) -> tensor<1x2x2x2xi1>
    %14 = "stablehlo.select"(%13, %12, %11) : (tensor<1x2x2x2xi1>, tensor<1x2x2x2xf32>, tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32>
    %15 = "stablehlo.dot_general"(%14, %arg2) {dot_dimension_numbers = #stablehlo.dot<lhs_batching_dimensions = [0, 1], rhs_batching_dimensions = [0, 1], lhs_contracting_dimensions = [3], rhs_contracting_dimensions = [2]>} : (tensor<1x2x2x2xf32>, tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32>
    return %15 : tensor<1x2x2x2xf32>
  }
}
