// tilefuzz repro, format 1
// signature: compiler-crash in const-eval-hoist-transform: Segmentation
// signature: fault [stablehlo custom_call.tt.flash_mla_prefill+reshape]
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 0.0*1024
// arg1: 0.0*256
module {
  func.func public @main(%arg0: tensor<1x4x4x64xf32> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg1: tensor<256xf32> {ttcore.argument_type = #ttcore.argument_type<parameter>}) -> tensor<1x4x4x32xf32> {
    %0 = "stablehlo.reshape"(%arg1) : (tensor<256xf32>) -> tensor<1x1x4x64xf32>
    %1 = "stablehlo.custom_call"(%arg0, %0) {api_version = 0 : i32, call_target_name = "tt.flash_mla_prefill", has_side_effect = false, mhlo.frontend_attributes = {has_attention_mask = "False", has_value = "False", head_dim_v = "32", is_causal = "True", scale = "0.125"}} : (tensor<1x4x4x64xf32>, tensor<1x1x4x64xf32>) -> tensor<1x4x4x32xf32>
    return %1 : tensor<1x4x4x32xf32>
  }
}
