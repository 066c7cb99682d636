// tilefuzz repro, format 1
// signature: verifier-error in ttnn-decomposition: operand #N does not
// signature: dominate this use
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81 flag.enable_const_eval=false
// arg0: 0.0*8
// arg1: 0.0*8
// arg2: 0.0*8
// arg3: 0.0*1024
// arg4: 0.0*1024
module {
  func.func public @main(%arg0: tensor<1x1x1x8xf32>, %arg1: tensor<1x1x1x8xf32>, %arg2: tensor<1x1x1x8xf32>, %arg3: tensor<1x1x32x32xf32>, %arg4: tensor<1x1x32x32xf32>) -> (tensor<1x1x1x8xf32>, tensor<1x1x32x32xf32>) {
    %0 = "stablehlo.composite"(%arg0, %arg1, %arg2) {composite_attributes = {is_causal = true, scale = 2.500000e-01 : f32}, decomposition = @decomposition0, name = "tenstorrent.scaled_dot_product_attention", version = 0 : i32} : (tensor<1x1x1x8xf32>, tensor<1x1x1x8xf32>, tensor<1x1x1x8xf32>) -> tensor<1x1x1x8xf32>
    %1 = "stablehlo.custom_call"(%arg3, %arg4) {api_version = 0 : i32, call_target_name = "tt.flash_mla_prefill", has_side_effect = false, mhlo.frontend_attributes = {has_attention_mask = "False", has_value = "False", head_dim_v = "32", is_causal = "True"}} : (tensor<1x1x32x32xf32>, tensor<1x1x32x32xf32>) -> tensor<1x1x32x32xf32>
    return %0, %1 : tensor<1x1x1x8xf32>, tensor<1x1x32x32xf32>
  }
  func.func private @decomposition0(%arg0: tensor<1x1x1x8xf32>, %arg1: tensor<1x1x1x8xf32>, %arg2: tensor<1x1x1x8xf32>) -> tensor<1x1x1x8xf32> {
    %0 = "stablehlo.constant"() {value = dense<[[0.000000e+00]]> : tensor<1x1xf32>} : () -> tensor<1x1xf32>
    %1 = "stablehlo.constant"() {value = dense<0.000000e+00> : tensor<f32>} : () -> tensor<f32>
    %2 = "stablehlo.convert"(%arg2) : (tensor<1x1x1x8xf32>) -> tensor<1x1x1x8xf32>
    %3 = "stablehlo.broadcast_in_dim"(%0) {broadcast_dimensions = array<i64: 2, 3>} : (tensor<1x1xf32>) -> tensor<1x1x1x1xf32>
    %4 = "stablehlo.convert"(%arg1) : (tensor<1x1x1x8xf32>) -> tensor<1x1x1x8xf32>
    %5 = "stablehlo.constant"() {value = dense<2.500000e-01> : tensor<f32>} : () -> tensor<f32>
    %6 = "stablehlo.convert"(%arg0) : (tensor<1x1x1x8xf32>) -> tensor<1x1x1x8xf32>
    %7 = "stablehlo.broadcast_in_dim"(%5) {broadcast_dimensions = array<i64>} : (tensor<f32>) -> tensor<1x1x1x1xf32>
    %8 = "stablehlo.constant"() {value = dense<0xFF800000> : tensor<f32>} : () -> tensor<f32>
    %9 = "stablehlo.dot_general"(%6, %4) {dot_dimension_numbers = #stablehlo.dot<lhs_batching_dimensions = [0, 1], rhs_batching_dimensions = [0, 1], lhs_contracting_dimensions = [3], rhs_contracting_dimensions = [3]>} : (tensor<1x1x1x8xf32>, tensor<1x1x1x8xf32>) -> tensor<1x1x1x1xf32>
    %10 = "stablehlo.multiply"(%9, %7) : (tensor<1x1x1x1xf32>, tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32>
    %11 = "stablehlo.add"(%10, %3) : (tensor<1x1x1x1xf32>, tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32>
    %12 = "stablehlo.reduce"(%11, %8) ({
    ^bb0(%in13: tensor<f32>, %in14: tensor<f32>):
      %15 = "stablehlo.maximum"(%in13, %in14) : (tensor<f32>, tensor<f32>) -> tensor<f32>
      stablehlo.return %15 : tensor<f32>
    }) {dimensions = array<i64: 3>} : (tensor<1x1x1x1xf32>, tensor<f32>) -> tensor<1x1x1xf32>
    %16 = "stablehlo.reshape"(%12) : (tensor<1x1x1xf32>) -> tensor<1x1x1x1xf32>
    %17 = "stablehlo.broadcast_in_dim"(%16) {broadcast_dimensions = array<i64: 0, 1, 2, 3>} : (tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32>
    %18 = "stablehlo.subtract"(%11, %17) : (tensor<1x1x1x1xf32>, tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32>
    %19 = "stablehlo.exponential"(%18) : (tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32>
    %20 = "stablehlo.reduce"(%19, %1) ({
    ^bb0(%in21: tensor<f32>, %in22: tensor<f32>):
      %23 = "stablehlo.add"(%in21, %in22) : (tensor<f32>, tensor<f32>) -> tensor<f32>
      stablehlo.return %23 : tensor<f32>
    }) {dimensions = array<i64: 3>} : (tensor<1x1x1x1xf32>, tensor<f32>) -> tensor<1x1x1xf32>
    %24 = "stablehlo.reshape"(%20) : (tensor<1x1x1xf32>) -> tensor<1x1x1x1xf32>
    %25 = "stablehlo.broadcast_in_dim"(%24) {broadcast_dimensions = array<i64: 0, 1, 2, 3>} : (tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32>
    %26 = "stablehlo.divide"(%19, %25) : (tensor<1x1x1x1xf32>, tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32>
    %27 = "stablehlo.dot_general"(%26, %2) {dot_dimension_numbers = #stablehlo.dot<lhs_batching_dimensions = [0, 1], rhs_batching_dimensions = [0, 1], lhs_contracting_dimensions = [3], rhs_contracting_dimensions = [2]>} : (tensor<1x1x1x1xf32>, tensor<1x1x1x8xf32>) -> tensor<1x1x1x8xf32>
    %28 = "stablehlo.convert"(%27) : (tensor<1x1x1x8xf32>) -> tensor<1x1x1x8xf32>
    return %28 : tensor<1x1x1x8xf32>
  }
}
