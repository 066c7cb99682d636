// tilefuzz repro, format 1
// signature: compiler-crash in spmd-partitioning: Aborted: Check
// signature: failed: UseNamedShardingLeafN || !HasPartialReplicationN
// signature: || !absl::c_linear_search(dims, SubgroupReplicationDimN)
// signature: [stablehlo scatter-variadic+sharding_constraint i32]
// target: xla
// build: jaxlib 0.10.2
// options: profile=ttnn-0.81
// arg0: 0.0
// arg1: 0
// arg2: 0.0
// arg3: 0.0
// arg4: 0.0
module attributes {mhlo.num_partitions = 4 : i32, mhlo.num_replicas = 1 : i32} {
  sdy.mesh @mesh = <["x"=2, "y"=2]>
  func.func public @main(%arg0: tensor<1x1xf32>, %arg1: tensor<1x1xi32>, %arg2: tensor<1xf32>, %arg3: tensor<1x1xf32>, %arg4: tensor<1xf32>) -> tensor<1x1xf32> {
    %0 = "sdy.sharding_constraint"(%arg2) {sharding = #sdy.sharding<@mesh, [{"x"}]>} : (tensor<1xf32>) -> tensor<1xf32>
    %1:2 = "stablehlo.scatter"(%arg0, %arg3, %arg1, %arg4, %0) ({
    ^bb0(%in2: tensor<f32>, %in3: tensor<f32>, %in4: tensor<f32>, %in5: tensor<f32>):
      %6 = "stablehlo.add"(%in2, %in4) : (tensor<f32>, tensor<f32>) -> tensor<f32>
      %7 = "stablehlo.add"(%in3, %in5) : (tensor<f32>, tensor<f32>) -> tensor<f32>
      stablehlo.return %6, %7 : tensor<f32>, tensor<f32>
    }) {indices_are_sorted = false, scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0, 1], scatter_dims_to_operand_dims = [1], index_vector_dim = 1>, unique_indices = false} : (tensor<1x1xf32>, tensor<1x1xf32>, tensor<1x1xi32>, tensor<1xf32>, tensor<1xf32>) -> (tensor<1x1xf32>, tensor<1x1xf32>)
    return %1#1 : tensor<1x1xf32>
  }
}
