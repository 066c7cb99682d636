// tilefuzz repro, format 1
// signature: compiler-crash in spmd-partitioning: Aborted: Check
// signature: failed: grouped_sharding.device_groups.num_groupsN ==
// signature: reference.device_groups.num_groupsN (N vs. N) [stablehlo
// signature: scatter+sharding_constraint i32]
// target: xla
// build: jaxlib 0.10.2
// options: profile=ttnn-0.81
// arg0: 0.0*8
// arg1: 0*8
// arg2: 0.0*4
module attributes {mhlo.num_partitions = 4 : i32, mhlo.num_replicas = 1 : i32} {
  sdy.mesh @mesh = <["x"=2, "y"=2]>
  func.func public @main(%arg0: tensor<2x2x2xf32>, %arg1: tensor<2x2x2xi32> {sdy.sharding = #sdy.sharding<@mesh, [{}, {"y"}, {"x"}]>}, %arg2: tensor<2x1x2xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}, {}, {}]>}) -> tensor<2x2x2xf32> {
    %0 = "stablehlo.scatter"(%arg0, %arg1, %arg2) ({
    ^bb0(%in1: tensor<f32>, %in2: tensor<f32>):
      %3 = "stablehlo.maximum"(%in1, %in2) : (tensor<f32>, tensor<f32>) -> tensor<f32>
      stablehlo.return %3 : tensor<f32>
    }) {indices_are_sorted = false, scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0, 1], scatter_dims_to_operand_dims = [0, 1], index_vector_dim = 2>, unique_indices = false} : (tensor<2x2x2xf32>, tensor<2x2x2xi32>, tensor<2x1x2xf32>) -> tensor<2x2x2xf32>
    return %0 : tensor<2x2x2xf32>
  }
}
