// tilefuzz repro, format 1
// signature: verifier-error in convert-stablehlo-to-ttir: 'ttir.matmul'
// signature: op Input ANN and BNN must have matching inner dimensions
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 0.0*1024
// arg1: 0.0*1024
// arg2: 0.0*1024
module attributes {mhlo.num_partitions = 2 : i32, mhlo.num_replicas = 1 : i32} {
  sdy.mesh @mesh = <["x"=1, "y"=2]>
  func.func public @main(%arg0: tensor<1x1x32x32xf32> {sdy.sharding = #sdy.sharding<@mesh, [{}, {}, {}, {"y"}]>}, %arg1: tensor<1x1x32x32xf32>, %arg2: tensor<1x1x32x32xf32>) -> tensor<1x1x32x32xf32> {
    %0 = "stablehlo.custom_call"(%arg0, %arg1, %arg2) {api_version = 0 : i32, call_target_name = "tt.flash_mla_prefill", has_side_effect = false, mhlo.frontend_attributes = {has_attention_mask = "True", has_value = "False", head_dim_v = "32", is_causal = "False", scale = "0.125"}} : (tensor<1x1x32x32xf32>, tensor<1x1x32x32xf32>, tensor<1x1x32x32xf32>) -> tensor<1x1x32x32xf32>
    return %0 : tensor<1x1x32x32xf32>
  }
}
