// tilefuzz repro, format 1
// signature: verifier-error in ttnn-decompose-layouts: operand #N does
// signature: not dominate this use
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81 flag.enable_const_eval=false
// arg0: 0.0*32
// arg1: 0.0*32
// arg2: 0.0*32
// arg3: 0
module {
  func.func public @main(%arg0: tensor<1x1x1x32xf32>, %arg1: tensor<1x1x1x32xf32>, %arg2: tensor<1x1x1x32xf32>, %arg3: tensor<1x1x1xui8>) -> (tensor<1x1x1x32xf32>, tensor<1x1x1xf32>) {
    %0 = "stablehlo.convert"(%arg3) : (tensor<1x1x1xui8>) -> tensor<1x1x1xf32>
    %1 = "stablehlo.custom_call"(%arg0, %arg1, %arg2) {api_version = 0 : i32, call_target_name = "tt.flash_mla_prefill", has_side_effect = false, mhlo.frontend_attributes = {has_attention_mask = "False", has_value = "True", head_dim_v = "32", is_causal = "True", scale = "0.125"}} : (tensor<1x1x1x32xf32>, tensor<1x1x1x32xf32>, tensor<1x1x1x32xf32>) -> tensor<1x1x1x32xf32>
    return %1, %0 : tensor<1x1x1x32xf32>, tensor<1x1x1xf32>
  }
}
