// tilefuzz repro, format 1
// signature: verifier-error in ttnn-kv-cache-dtype-conversion:
// signature: 'ttnn.paged_flash_multi_latent_attention_decode' op Query
// signature: and key must have the same element type.
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81 flag.experimental-kv-cache-dtype=bfp_bf4
// arg0: 0.0*1024
// arg1: 0
// arg2: 0
// arg3: 0.0*32
// arg4: 0.0*32
module {
  func.func public @main(%arg0: tensor<1x1x32x32xf32>, %arg1: tensor<1x1xi32>, %arg2: tensor<1xi32>, %arg3: tensor<1x1x1x32xf32>, %arg4: tensor<1x1x1x32xf32>) -> tensor<1x1x1x16xf32> {
    %0 = "stablehlo.custom_call"(%arg0, %arg3, %arg2, %arg1) {api_version = 0 : i32, call_target_name = "tt.paged_update_cache", has_side_effect = false, mhlo.frontend_attributes = {has_page_table = "True", share_cache = "False"}, output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [], operand_index = 0, operand_tuple_indices = []>]} : (tensor<1x1x32x32xf32>, tensor<1x1x1x32xf32>, tensor<1xi32>, tensor<1x1xi32>) -> tensor<1x1x32x32xf32>
    %1 = "stablehlo.custom_call"(%arg4, %0, %arg1, %arg2) {api_version = 0 : i32, call_target_name = "tt.paged_flash_mla_decode", has_side_effect = false, mhlo.frontend_attributes = {has_attention_mask = "False", has_attention_sink = "False", has_cur_pos_tensor = "True", has_value = "False", head_dim_v = "16", is_causal = "True", scale = "0.125"}} : (tensor<1x1x1x32xf32>, tensor<1x1x32x32xf32>, tensor<1x1xi32>, tensor<1xi32>) -> tensor<1x1x1x16xf32>
    return %1 : tensor<1x1x1x16xf32>
  }
}
