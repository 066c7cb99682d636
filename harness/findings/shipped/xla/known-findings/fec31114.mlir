// tilefuzz repro, format 1
// signature: compiler-crash in spmd-partitioning: Aborted: Check
// signature: failed: get_first_valid_element_offset_on_dilated_shardN
// signature: == swd->padding_lowN (N vs. N) [stablehlo
// signature: crop+sharding_constraint]
// target: xla
// build: jaxlib 0.10.2
// options: profile=ttnn-0.81
// arg0: 0.0*4
// arg1: 0.0
module attributes {mhlo.num_partitions = 2 : i32, mhlo.num_replicas = 1 : i32} {
  sdy.mesh @mesh = <["x"=1, "y"=2]>
  func.func public @main(%arg0: tensor<4xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"y"}]>}, %arg1: tensor<f32>) -> tensor<7xf32> {
    %0 = "stablehlo.pad"(%arg0, %arg1) {edge_padding_high = array<i64: 1>, edge_padding_low = array<i64: -1>, interior_padding = array<i64: 1>} : (tensor<4xf32>, tensor<f32>) -> tensor<7xf32>
    return %0 : tensor<7xf32>
  }
}
