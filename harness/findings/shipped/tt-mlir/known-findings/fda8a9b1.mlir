// tilefuzz repro, format 1
// signature: verifier-error in convert-stablehlo-to-ttir:
// signature: 'ttnn.paged_flash_multi_latent_attention_decode': the page
// signature: table must be [users, blocks of a user]
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 0*4
// arg1: 0.0*16
// arg2: 0.0*128
// arg3: 0*2
module attributes {mhlo.num_partitions = 2 : i32, mhlo.num_replicas = 1 : i32} {
  sdy.mesh @mesh = <["x"=1, "y"=2]>
  func.func public @main(%arg0: tensor<2x2xi32> {sdy.sharding = #sdy.sharding<@mesh, [{"y"}, {}]>}, %arg1: tensor<1x2x2x4xf32>, %arg2: tensor<1x1x32x4xf32>, %arg3: tensor<2xi32>) -> tensor<1x2x2x4xf32> {
    %0 = "stablehlo.custom_call"(%arg1, %arg2, %arg0, %arg3) {api_version = 0 : i32, call_target_name = "tt.paged_flash_mla_decode", has_side_effect = false, mhlo.frontend_attributes = {has_attention_mask = "False", has_attention_sink = "False", has_cur_pos_tensor = "True", has_value = "False", head_dim_v = "4", is_causal = "True", scale = "0.25"}} : (tensor<1x2x2x4xf32>, tensor<1x1x32x4xf32>, tensor<2x2xi32>, tensor<2xi32>) -> tensor<1x2x2x4xf32>
    return %0 : tensor<1x2x2x4xf32>
  }
}
