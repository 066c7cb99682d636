// tilefuzz repro, format 1
// signature: wrong-values in
// signature: update-global-to-local-shapes/convert+manual_computation
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: -0.0*2 0.0*2 -0.0 0.0 -0.0 2.0 0.0*3 -0.0 0.0*4
module attributes {mhlo.num_partitions = 4 : i32, mhlo.num_replicas = 1 : i32} {
  sdy.mesh @mesh = <["x"=2, "y"=2]>
  func.func public @main(%arg0: tensor<1x1x4x4xf32>) -> (tensor<1x1x4x4xf32> {sdy.sharding = #sdy.sharding<@mesh, [{}, {}, {}, {"x", "y"}]>}) {
    %0 = "stablehlo.convert"(%arg0) : (tensor<1x1x4x4xf32>) -> tensor<1x1x4x4xf32>
    %1 = "sdy.manual_computation"(%0) ({
    ^bb0(%in2: tensor<1x1x4x2xf32>):
      %3 = "stablehlo.all_to_all"(%in2) {channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, concat_dimension = 3 : i64, replica_groups = dense<[[0, 2], [1, 3]]> : tensor<2x2xi64>, split_count = 2 : i64, split_dimension = 2 : i64} : (tensor<1x1x4x2xf32>) -> tensor<1x1x2x4xf32>
      sdy.return %3 : tensor<1x1x2x4xf32>
    }) {in_shardings = #sdy.sharding_per_value<[<@mesh, [{}, {}, {}, {"x"}]>]>, manual_axes = #sdy<manual_axes{"x", "y"}>, out_shardings = #sdy.sharding_per_value<[<@mesh, [{}, {}, {"x"}, {}]>]>} : (tensor<1x1x4x4xf32>) -> tensor<1x1x4x4xf32>
    return %1 : tensor<1x1x4x4xf32>
  }
}
