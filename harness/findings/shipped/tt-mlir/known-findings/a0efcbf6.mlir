// tilefuzz repro, format 1
// signature: wrong-values in convert-stablehlo-to-ttir [stablehlo
// signature: manual_computation]
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 0.0*18 29.0 0.0
module attributes {mhlo.num_partitions = 4 : i32, mhlo.num_replicas = 1 : i32} {
  sdy.mesh @mesh = <["x"=2, "y"=2]>
  func.func public @main(%arg0: tensor<1x5x4xf32>) -> tensor<1x5x2xf32> {
    %0 = "sdy.manual_computation"(%arg0) ({
    ^bb0(%in1: tensor<1x5x1xf32>):
      %2 = "stablehlo.all_reduce"(%in1) ({
      ^bb0(%in3: tensor<f32>, %in4: tensor<f32>):
        %5 = "stablehlo.add"(%in3, %in4) : (tensor<f32>, tensor<f32>) -> tensor<f32>
        stablehlo.return %5 : tensor<f32>
      }) {channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, replica_groups = dense<[[0, 2], [1, 3]]> : tensor<2x2xi64>, use_global_device_ids = unit} : (tensor<1x5x1xf32>) -> tensor<1x5x1xf32>
      sdy.return %2 : tensor<1x5x1xf32>
    }) {in_shardings = #sdy.sharding_per_value<[<@mesh, [{}, {}, {"y", "x"}]>]>, manual_axes = #sdy<manual_axes{"x", "y"}>, out_shardings = #sdy.sharding_per_value<[<@mesh, [{}, {}, {"y"}]>]>} : (tensor<1x5x4xf32>) -> tensor<1x5x2xf32>
    return %0 : tensor<1x5x2xf32>
  }
}
