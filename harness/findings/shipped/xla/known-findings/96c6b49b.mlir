// tilefuzz repro, format 1
// signature: compiler-crash in spmd-partitioning: Aborted: Check
// signature: failed: buffer != nullptr ((null) vs. (null)) [stablehlo
// signature: manual_computation*+scatter-variadic+sharding_constraint
// signature: i32]
// target: xla
// build: jaxlib 0.10.2
// options: profile=ttnn-0.81
// arg0: 0*64
// arg1: 0.0*256
// arg2: 0.0*64
// arg3: 0.0*64
module attributes {mhlo.num_partitions = 4 : i32, mhlo.num_replicas = 1 : i32} {
  sdy.mesh @mesh = <["x"=2, "y"=2]>
  func.func public @main(%arg0: tensor<2x32x1xi32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}, {"y"}, {}]>}, %arg1: tensor<4x2x32xf32>, %arg2: tensor<2x32xf32>, %arg3: tensor<2x32xf32>) -> (tensor<4x2x32xf32>, tensor<4x1x32xf32>) {
    %0:2 = "stablehlo.scatter"(%arg1, %arg1, %arg0, %arg3, %arg2) ({
    ^bb0(%in1: tensor<f32>, %in2: tensor<f32>, %in3: tensor<f32>, %in4: tensor<f32>):
      stablehlo.return %in3, %in4 : tensor<f32>, tensor<f32>
    }) {indices_are_sorted = false, scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], input_batching_dims = [1, 2], scatter_indices_batching_dims = [0, 1], scatter_dims_to_operand_dims = [0], index_vector_dim = 2>, unique_indices = false} : (tensor<4x2x32xf32>, tensor<4x2x32xf32>, tensor<2x32x1xi32>, tensor<2x32xf32>, tensor<2x32xf32>) -> (tensor<4x2x32xf32>, tensor<4x2x32xf32>)
    %5 = "sdy.manual_computation"(%0#0) ({
    ^bb0(%in6: tensor<2x2x32xf32>):
      %7 = "stablehlo.collective_permute"(%in6) {channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, source_target_pairs = dense<[[0, 2], [2, 0], [1, 3], [3, 1]]> : tensor<4x2xi64>} : (tensor<2x2x32xf32>) -> tensor<2x2x32xf32>
      sdy.return %7 : tensor<2x2x32xf32>
    }) {in_shardings = #sdy.sharding_per_value<[<@mesh, [{"x"}, {}, {}]>]>, manual_axes = #sdy<manual_axes{"x", "y"}>, out_shardings = #sdy.sharding_per_value<[<@mesh, [{"x"}, {}, {}]>]>} : (tensor<4x2x32xf32>) -> tensor<4x2x32xf32>
    %8 = "sdy.manual_computation"(%0#1) ({
    ^bb0(%in9: tensor<4x1x16xf32>):
      %10 = "stablehlo.collective_broadcast"(%in9) {channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, replica_groups = dense<[[0, 1], [2, 3]]> : tensor<2x2xi64>} : (tensor<4x1x16xf32>) -> tensor<4x1x16xf32>
      sdy.return %10 : tensor<4x1x16xf32>
    }) {in_shardings = #sdy.sharding_per_value<[<@mesh, [{}, {"y"}, {"x"}]>]>, manual_axes = #sdy<manual_axes{"x", "y"}>, out_shardings = #sdy.sharding_per_value<[<@mesh, [{}, {}, {"x"}]>]>} : (tensor<4x2x32xf32>) -> tensor<4x1x32xf32>
    return %5, %8 : tensor<4x2x32xf32>, tensor<4x1x32xf32>
  }
}
