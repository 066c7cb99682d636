// tilefuzz repro, format 1
// signature: compiler-crash in ttnn-operation-validation-and-fallback:
// signature: Floating point exception [stablehlo
// signature: custom_call.tt.paged_flash_mla_decode i32]
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81 optimization_level=1
// arg0: 0.0*8
// arg1: 0*2
// arg2: 0.0*128
// arg3: 0*2
module {
  func.func public @main(%arg0: tensor<1x2x2x2xf32>, %arg1: tensor<2x1xi32>, %arg2: tensor<2x1x32x2xf32>, %arg3: tensor<2xi32>) -> tensor<1x2x2x2xf32> {
    %0 = "stablehlo.custom_call"(%arg0, %arg2, %arg1, %arg3) {api_version = 0 : i32, call_target_name = "tt.paged_flash_mla_decode", has_side_effect = false, mhlo.frontend_attributes = {has_attention_mask = "False", has_attention_sink = "False", has_cur_pos_tensor = "True", has_value = "False", head_dim_v = "2", is_causal = "True", scale = "0.25"}} : (tensor<1x2x2x2xf32>, tensor<2x1x32x2xf32>, tensor<2x1xi32>, tensor<2xi32>) -> tensor<1x2x2x2xf32>
    return %0 : tensor<1x2x2x2xf32>
  }
}
