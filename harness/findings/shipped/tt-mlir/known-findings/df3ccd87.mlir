// tilefuzz repro, format 1
// signature: device-rejects in ttnn-decompose-layouts: shard-a-user
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 0.0*32
// arg1: 0.0*32
// arg2: 0
module attributes {mhlo.num_partitions = 2 : i32, mhlo.num_replicas = 1 : i32} {
  sdy.mesh @mesh = <["x"=1, "y"=2]>
  func.func public @main(%arg0: tensor<4x2x1x4xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"y"}, {}, {}, {}]>}, %arg1: tensor<1x2x4x4xf32>, %arg2: tensor<1xi32>) -> (tensor<4x2x1x4xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"y"}, {}, {}, {}]>}) {
    %0 = "stablehlo.custom_call"(%arg0, %arg1, %arg2) {api_version = 0 : i32, call_target_name = "tt.update_cache", has_side_effect = false, mhlo.frontend_attributes = {batch_offset = "0"}, output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [], operand_index = 0, operand_tuple_indices = []>]} : (tensor<4x2x1x4xf32>, tensor<1x2x4x4xf32>, tensor<1xi32>) -> tensor<4x2x1x4xf32>
    return %0 : tensor<4x2x1x4xf32>
  }
}
