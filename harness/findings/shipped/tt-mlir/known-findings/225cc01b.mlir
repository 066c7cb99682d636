// tilefuzz repro, format 1
// signature: wrong-values in convert-stablehlo-to-ttir [stablehlo
// signature: custom_call.tt.flash_mla_prefill+sharding_constraint]
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 0.0*128
// arg1: 0.0*126 1.0 0.0
module attributes {mhlo.num_partitions = 2 : i32, mhlo.num_replicas = 1 : i32} {
  sdy.mesh @mesh = <["x"=1, "y"=2]>
  func.func public @main(%arg0: tensor<1x1x2x64xf32> {sdy.sharding = #sdy.sharding<@mesh, [{}, {}, {"y"}, {}]>}, %arg1: tensor<1x1x2x64xf32>) -> tensor<1x1x2x64xf32> {
    %0 = "stablehlo.custom_call"(%arg0, %arg1) {api_version = 0 : i32, call_target_name = "tt.flash_mla_prefill", has_side_effect = false, mhlo.frontend_attributes = {has_attention_mask = "False", has_value = "False", head_dim_v = "64", is_causal = "True"}} : (tensor<1x1x2x64xf32>, tensor<1x1x2x64xf32>) -> tensor<1x1x2x64xf32>
    %1 = "sdy.sharding_constraint"(%0) {sharding = #sdy.sharding<@mesh, [{}, {}, {"y"}, {}]>} : (tensor<1x1x2x64xf32>) -> tensor<1x1x2x64xf32>
    return %1 : tensor<1x1x2x64xf32>
  }
}
