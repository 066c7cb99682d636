// tilefuzz repro, format 1
// signature: wrong-values in ttnn-layout/mesh_shard-of-integers
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 0.0*32
// arg1: 1.0
// arg2: 0
// arg3: 0
module attributes {mhlo.num_partitions = 2 : i32, mhlo.num_replicas = 1 : i32} {
  sdy.mesh @mesh = <["x"=1, "y"=2]>
  func.func public @main(%arg0: tensor<1x1x32x1xf32>, %arg1: tensor<1x1x1x1xf32> {sdy.sharding = #sdy.sharding<@mesh, [{}, {}, {}, {}]>}, %arg2: tensor<1xi32>, %arg3: tensor<1x1xi32>) -> tensor<1x1x32x1xf32> {
    %0 = "stablehlo.custom_call"(%arg0, %arg1, %arg2, %arg3) {api_version = 0 : i32, call_target_name = "tt.paged_update_cache", has_side_effect = false, mhlo.frontend_attributes = {has_page_table = "True", share_cache = "False"}, output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [], operand_index = 0, operand_tuple_indices = []>]} : (tensor<1x1x32x1xf32>, tensor<1x1x1x1xf32>, tensor<1xi32>, tensor<1x1xi32>) -> tensor<1x1x32x1xf32>
    return %0 : tensor<1x1x32x1xf32>
  }
}
