// tilefuzz repro, format 1
// signature: wrong-values in convert-ttir-to-ttnn [stablehlo
// signature: custom_call.tt.paged_flash_mla_decode bf16 i32]
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 0.0 16.0 0.0*1278
// arg1: 0*4
// arg2: 31*4
// arg3: 1.0*160
module {
  func.func public @main(%arg0: tensor<1x1x32x40xbf16>, %arg1: tensor<4x1xi32>, %arg2: tensor<4xi32>, %arg3: tensor<1x4x1x40xbf16>) -> tensor<1x4x1x32xbf16> {
    %0 = "stablehlo.custom_call"(%arg3, %arg0, %arg1, %arg2) {api_version = 0 : i32, call_target_name = "tt.paged_flash_mla_decode", has_side_effect = false, mhlo.frontend_attributes = {has_attention_mask = "False", has_attention_sink = "False", has_cur_pos_tensor = "True", has_value = "False", head_dim_v = "32", is_causal = "True"}} : (tensor<1x4x1x40xbf16>, tensor<1x1x32x40xbf16>, tensor<4x1xi32>, tensor<4xi32>) -> tensor<1x4x1x32xbf16>
    return %0 : tensor<1x4x1x32xbf16>
  }
}
