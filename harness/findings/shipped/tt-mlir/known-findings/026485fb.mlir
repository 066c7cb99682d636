// tilefuzz repro, format 1
// signature: wrong-values in convert-ttir-to-ttnn [stablehlo
// signature: composite.tenstorrent.scaled_dot_product_attention]
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81 optimization_level=1
// arg0: 1.0*64
// arg1: 0.0*14 -0.0 0.0*34 0.5*2 0.0*13
// arg2: 0.0*60 1.0 0.0*3
module {
  func.func public @main(%arg0: tensor<2x2x4x4xf32>, %arg1: tensor<2x2x4x4xf32>, %arg2: tensor<2x2x4x4xf32>) -> tensor<2x2x4x4xf32> {
    %0 = "stablehlo.composite"(%arg0, %arg1, %arg2) {composite_attributes = {is_causal = true}, decomposition = @decomposition0, name = "tenstorrent.scaled_dot_product_attention", version = 0 : i32} : (tensor<2x2x4x4xf32>, tensor<2x2x4x4xf32>, tensor<2x2x4x4xf32>) -> tensor<2x2x4x4xf32>
    return %0 : tensor<2x2x4x4xf32>
  }
  func.func private @decomposition0(%arg0: tensor<2x2x4x4xf32>, %arg1: tensor<2x2x4x4xf32>, %arg2: tensor<2x2x4x4xf32>) -> tensor<2x2x4x4xf32> {
    %0 = "stablehlo.constant"() {value = dense<[[0.000000e+00, 0xFF800000, 0xFF800000, 0xFF800000], [0.000000e+00, 0.000000e+00, 0xFF800000, 0xFF800000], [0.000000e+00, 0.000000e+00, 0.000000e+00, 0xFF800000], [0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00]]> : tensor<4x4xf32>} : () -> tensor<4x4xf32>
    %1 = "stablehlo.broadcast_in_dim"(%0) {broadcast_dimensions = array<i64: 2, 3>} : (tensor<4x4xf32>) -> tensor<2x2x4x4xf32>
    %2 = "stablehlo.constant"() {value = dense<0xFF800000> : tensor<f32>} : () -> tensor<f32>
    %3 = "stablehlo.constant"() {value = dense<0.000000e+00> : tensor<f32>} : () -> tensor<f32>
    %4 = "stablehlo.convert"(%arg0) : (tensor<2x2x4x4xf32>) -> tensor<2x2x4x4xf32>
    %5 = "stablehlo.convert"(%arg1) : (tensor<2x2x4x4xf32>) -> tensor<2x2x4x4xf32>
    %6 = "stablehlo.dot_general"(%4, %5) {dot_dimension_numbers = #stablehlo.dot<lhs_batching_dimensions = [0, 1], rhs_batching_dimensions = [0, 1], lhs_contracting_dimensions = [3], rhs_contracting_dimensions = [3]>} : (tensor<2x2x4x4xf32>, tensor<2x2x4x4xf32>) -> tensor<2x2x4x4xf32>
    %7 = "stablehlo.convert"(%arg2) : (tensor<2x2x4x4xf32>) -> tensor<2x2x4x4xf32>
    %8 = "stablehlo.constant"() {value = dense<5.000000e-01> : tensor<f32>} : () -> tensor<f32>
    %9 = "stablehlo.broadcast_in_dim"(%8) {broadcast_dimensions = array<i64>} : (tensor<f32>) -> tensor<2x2x4x4xf32>
    %10 = "stablehlo.multiply"(%6, %9) : (tensor<2x2x4x4xf32>, tensor<2x2x4x4xf32>) -> tensor<2x2x4x4xf32>
    %11 = "stablehlo.add"(%10, %1) : (tensor<2x2x4x4xf32>, tensor<2x2x4x4xf32>) -> tensor<2x2x4x4xf32>
    %12 = "stablehlo.reduce"(%11, %2) ({
    ^bb0(%in13: tensor<f32>, %in14: tensor<f32>):
      %15 = "stablehlo.maximum"(%in13, %in14) : (tensor<f32>, tensor<f32>) -> tensor<f32>
      stablehlo.return %15 : tensor<f32>
    }) {dimensions = array<i64: 3>} : (tensor<2x2x4x4xf32>, tensor<f32>) -> tensor<2x2x4xf32>
    %16 = "stablehlo.reshape"(%12) : (tensor<2x2x4xf32>) -> tensor<2x2x4x1xf32>
    %17 = "stablehlo.broadcast_in_dim"(%16) {broadcast_dimensions = array<i64: 0, 1, 2, 3>} : (tensor<2x2x4x1xf32>) -> tensor<2x2x4x4xf32>
    %18 = "stablehlo.subtract"(%11, %17) : (tensor<2x2x4x4xf32>, tensor<2x2x4x4xf32>) -> tensor<2x2x4x4xf32>
    %19 = "stablehlo.exponential"(%18) : (tensor<2x2x4x4xf32>) -> tensor<2x2x4x4xf32>
    %20 = "stablehlo.reduce"(%19, %3) ({
    ^bb0(%in21: tensor<f32>, %in22: tensor<f32>):
      %23 = "stablehlo.add"(%in21, %in22) : (tensor<f32>, tensor<f32>) -> tensor<f32>
      stablehlo.return %23 : tensor<f32>
    }) {dimensions = array<i64: 3>} : (tensor<2x2x4x4xf32>, tensor<f32>) -> tensor<2x2x4xf32>
    %24 = "stablehlo.reshape"(%20) : (tensor<2x2x4xf32>) -> tensor<2x2x4x1xf32>
    %25 = "stablehlo.broadcast_in_dim"(%24) {broadcast_dimensions = array<i64: 0, 1, 2, 3>} : (tensor<2x2x4x1xf32>) -> tensor<2x2x4x4xf32>
    %26 = "stablehlo.divide"(%19, %25) : (tensor<2x2x4x4xf32>, tensor<2x2x4x4xf32>) -> tensor<2x2x4x4xf32>
    %27 = "stablehlo.dot_general"(%26, %7) {dot_dimension_numbers = #stablehlo.dot<lhs_batching_dimensions = [0, 1], rhs_batching_dimensions = [0, 1], lhs_contracting_dimensions = [3], rhs_contracting_dimensions = [2]>} : (tensor<2x2x4x4xf32>, tensor<2x2x4x4xf32>) -> tensor<2x2x4x4xf32>
    %28 = "stablehlo.convert"(%27) : (tensor<2x2x4x4xf32>) -> tensor<2x2x4x4xf32>
    return %28 : tensor<2x2x4x4xf32>
  }
}
