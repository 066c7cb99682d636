// tilefuzz repro, format 1
// signature: device-rejects in convert-ttir-to-ttnn: latent-not-causal
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 0.0*32
// arg1: 0
// arg2: 0.0*1024
// arg3: 0
// arg4: 0.0*32
module {
  func.func public @main(%arg0: tensor<1x1x1x32xf32>, %arg1: tensor<1x1xi32>, %arg2: tensor<1x1x32x32xf32>, %arg3: tensor<1xi32>, %arg4: tensor<1x1x1x32xf32>) -> tensor<1x1x1x16xf32> {
    %0 = "stablehlo.custom_call"(%arg0, %arg2, %arg1, %arg4, %arg3) {api_version = 0 : i32, call_target_name = "tt.paged_flash_mla_decode", has_side_effect = false, mhlo.frontend_attributes = {has_attention_mask = "True", has_attention_sink = "False", has_cur_pos_tensor = "True", has_value = "False", head_dim_v = "16", is_causal = "False", scale = "0.125"}} : (tensor<1x1x1x32xf32>, tensor<1x1x32x32xf32>, tensor<1x1xi32>, tensor<1x1x1x32xf32>, tensor<1xi32>) -> tensor<1x1x1x16xf32>
    return %0 : tensor<1x1x1x16xf32>
  }
}
