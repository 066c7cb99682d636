// tilefuzz repro, format 1
// signature: verifier-error in stablehlo-to-ttir: Expected at most one
// signature: ManualComputationOp in module, found: N [stablehlo
// signature: manual_computation*]
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 0.0*64
// arg1: 0.0*3200
module attributes {mhlo.num_partitions = 4 : i32, mhlo.num_replicas = 1 : i32} {
  sdy.mesh @mesh = <["x"=2, "y"=2]>
  func.func public @main(%arg0: tensor<2x2x4x4xf32>, %arg1: tensor<1x2x40x40xf32>) -> (tensor<1x2x20x40xf32>, tensor<2x2x4x4xf32>) {
    %0 = "sdy.manual_computation"(%arg1) ({
    ^bb0(%in1: tensor<1x2x20x40xf32>):
      %2 = "stablehlo.collective_broadcast"(%in1) {channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, replica_groups = dense<[[0, 1], [2, 3]]> : tensor<2x2xi64>} : (tensor<1x2x20x40xf32>) -> tensor<1x2x20x40xf32>
      sdy.return %2 : tensor<1x2x20x40xf32>
    }) {in_shardings = #sdy.sharding_per_value<[<@mesh, [{}, {}, {"y"}, {}]>]>, manual_axes = #sdy<manual_axes{"x", "y"}>, out_shardings = #sdy.sharding_per_value<[<@mesh, [{}, {}, {}, {}]>]>} : (tensor<1x2x40x40xf32>) -> tensor<1x2x20x40xf32>
    %3 = "sdy.manual_computation"(%arg0) ({
    ^bb0(%in4: tensor<1x2x2x4xf32>):
      %5 = "stablehlo.collective_permute"(%in4) {channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, source_target_pairs = dense<[[3, 0], [0, 2], [2, 1], [1, 3]]> : tensor<4x2xi64>} : (tensor<1x2x2x4xf32>) -> tensor<1x2x2x4xf32>
      sdy.return %5 : tensor<1x2x2x4xf32>
    }) {in_shardings = #sdy.sharding_per_value<[<@mesh, [{"x"}, {}, {"y"}, {}]>]>, manual_axes = #sdy<manual_axes{"x", "y"}>, out_shardings = #sdy.sharding_per_value<[<@mesh, [{"x"}, {}, {"y"}, {}]>]>} : (tensor<2x2x4x4xf32>) -> tensor<2x2x4x4xf32>
    return %0, %3 : tensor<1x2x20x40xf32>, tensor<2x2x4x4xf32>
  }
}
