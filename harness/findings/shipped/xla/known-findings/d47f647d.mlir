// tilefuzz repro, format 1
// signature: wrong-values in spmd-partitioning [stablehlo
// signature: dynamic_update_slice+sharding_constraint i32 rank>4]
// target: xla
// build: jaxlib 0.10.2
// options: profile=ttnn-0.81
// arg0: 0.0*16
// arg1: 1.0*8
// arg2: 0
// arg3: 3
module attributes {mhlo.num_partitions = 2 : i32, mhlo.num_replicas = 1 : i32} {
  sdy.mesh @mesh = <["x"=1, "y"=2]>
  func.func public @main(%arg0: tensor<1x2x2x2x2xf32>, %arg1: tensor<1x2x1x2x2xf32>, %arg2: tensor<i32>, %arg3: tensor<i32>) -> (tensor<1x2x2x2x2xf32> {sdy.sharding = #sdy.sharding<@mesh, [{}, {}, {"y"}, {}, {}]>}) {
    %0 = "stablehlo.dynamic_update_slice"(%arg0, %arg1, %arg2, %arg2, %arg3, %arg2, %arg2) : (tensor<1x2x2x2x2xf32>, tensor<1x2x1x2x2xf32>, tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<1x2x2x2x2xf32>
    return %0 : tensor<1x2x2x2x2xf32>
  }
}
