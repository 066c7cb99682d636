// tilefuzz repro, format 1
// signature: wrong-values in spmd-partitioning [stablehlo
// signature: dynamic_update_slice+sharding_constraint i32]
// target: xla
// build: jaxlib 0.10.2
// options: profile=ttnn-0.81
// arg0: 1
// arg1: 0*2
module attributes {mhlo.num_partitions = 2 : i32, mhlo.num_replicas = 1 : i32} {
  sdy.mesh @mesh = <["x"=1, "y"=2]>
  func.func public @main(%arg0: tensor<1x1xi32>, %arg1: tensor<2x1xi32>) -> (tensor<2x1xi32> {sdy.sharding = #sdy.sharding<@mesh, [{"y"}, {}]>}) {
    %0 = "stablehlo.constant"() {value = dense<-2> : tensor<i32>} : () -> tensor<i32>
    %1 = "stablehlo.constant"() {value = dense<2> : tensor<i32>} : () -> tensor<i32>
    %2 = "stablehlo.dynamic_update_slice"(%arg1, %arg0, %0, %1) : (tensor<2x1xi32>, tensor<1x1xi32>, tensor<i32>, tensor<i32>) -> tensor<2x1xi32>
    return %2 : tensor<2x1xi32>
  }
}
