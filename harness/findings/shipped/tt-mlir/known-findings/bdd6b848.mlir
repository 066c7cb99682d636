// tilefuzz repro, format 1
// signature: verifier-error in stablehlo-to-ttir: Parsed output
// signature: sharding count N doesn't match collected count N; keeping
// signature: the original shardings [stablehlo manual_computation
// signature: rank>4]
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 0.0*16
// arg1: 0.0*16
module attributes {mhlo.num_partitions = 4 : i32, mhlo.num_replicas = 1 : i32} {
  sdy.mesh @mesh = <["x"=2, "y"=2]>
  func.func public @main(%arg0: tensor<1x2x1x4x2xf32>, %arg1: tensor<1x2x1x4x2xf32>) -> (tensor<1x2x1x4x2xf32>, tensor<1x2x1x4x2xf32>) {
    %0 = "sdy.manual_computation"(%arg1) ({
    ^bb0(%in1: tensor<1x2x1x4x1xf32>):
      %2 = "stablehlo.all_to_all"(%in1) {channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, concat_dimension = 4 : i64, replica_groups = dense<[[0, 1], [2, 3]]> : tensor<2x2xi64>, split_count = 2 : i64, split_dimension = 3 : i64} : (tensor<1x2x1x4x1xf32>) -> tensor<1x2x1x2x2xf32>
      sdy.return %2 : tensor<1x2x1x2x2xf32>
    }) {in_shardings = #sdy.sharding_per_value<[<@mesh, [{}, {}, {}, {}, {"y"}]>]>, manual_axes = #sdy<manual_axes{"x", "y"}>, out_shardings = #sdy.sharding_per_value<[<@mesh, [{}, {}, {}, {"y"}, {}]>]>} : (tensor<1x2x1x4x2xf32>) -> tensor<1x2x1x4x2xf32>
    return %0, %arg0 : tensor<1x2x1x4x2xf32>, tensor<1x2x1x4x2xf32>
  }
}
