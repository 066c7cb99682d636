// tilefuzz repro, format 1
// signature: device-rejects in convert-ttir-to-ttnn: latent-values
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 0.0*16
// arg1: 0
// arg2: 0.0*512
// arg3: 0
// arg4: 0.0*512
module {
  func.func public @main(%arg0: tensor<1x1x4x4xf32>, %arg1: tensor<1x1xi32>, %arg2: tensor<4x1x32x4xf32>, %arg3: tensor<1xi32>, %arg4: tensor<4x1x32x4xf32>) -> tensor<1x1x4x4xf32> {
    %0 = "stablehlo.custom_call"(%arg0, %arg2, %arg4, %arg1, %arg3) {api_version = 0 : i32, call_target_name = "tt.paged_flash_mla_decode", has_side_effect = false, mhlo.frontend_attributes = {has_attention_mask = "False", has_attention_sink = "False", has_cur_pos_tensor = "True", has_value = "True", head_dim_v = "4", is_causal = "True"}} : (tensor<1x1x4x4xf32>, tensor<4x1x32x4xf32>, tensor<4x1x32x4xf32>, tensor<1x1xi32>, tensor<1xi32>) -> tensor<1x1x4x4xf32>
    return %0 : tensor<1x1x4x4xf32>
  }
}
