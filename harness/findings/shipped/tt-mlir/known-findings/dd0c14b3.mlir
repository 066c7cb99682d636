// tilefuzz repro, format 1
// signature: device-rejects in ttir-to-ttnn: operands-do-not-fit
// signature: [stablehlo custom_call.tt.update_cache+sharding_constraint
// signature: i32]
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 0.0*16
// arg1: 0
// arg2: 0.0*16
module attributes {mhlo.num_partitions = 2 : i32, mhlo.num_replicas = 1 : i32} {
  sdy.mesh @mesh = <["x"=1, "y"=2]>
  func.func public @main(%arg0: tensor<4x4x1x1xf32>, %arg1: tensor<1xi32>, %arg2: tensor<1x4x4x1xf32> {sdy.sharding = #sdy.sharding<@mesh, [{}, {}, {"y"}, {}]>}) -> tensor<4x4x1x1xf32> {
    %0 = "stablehlo.custom_call"(%arg0, %arg2, %arg1) {api_version = 0 : i32, call_target_name = "tt.update_cache", has_side_effect = false, mhlo.frontend_attributes = {batch_offset = "0"}, output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [], operand_index = 0, operand_tuple_indices = []>]} : (tensor<4x4x1x1xf32>, tensor<1x4x4x1xf32>, tensor<1xi32>) -> tensor<4x4x1x1xf32>
    return %0 : tensor<4x4x1x1xf32>
  }
}
