// tilefuzz repro, format 1
// signature: wrong-values in spmd-partitioning [stablehlo
// signature: crop+pad+sharding_constraint+slice*]
// target: xla
// build: jaxlib 0.10.2
// options: profile=ttnn-0.81
// arg0: 0.0*33
module attributes {mhlo.num_partitions = 2 : i32, mhlo.num_replicas = 1 : i32} {
  sdy.mesh @mesh = <["x"=1, "y"=2]>
  func.func public @main(%arg0: tensor<33xf32>) -> tensor<8xf32> {
    %0 = "stablehlo.constant"() {value = dense<-1.000000e+00> : tensor<f32>} : () -> tensor<f32>
    %1 = "stablehlo.pad"(%arg0, %0) {edge_padding_high = array<i64: 2>, edge_padding_low = array<i64: -4>, interior_padding = array<i64: 1>} : (tensor<33xf32>, tensor<f32>) -> tensor<63xf32>
    %2 = "stablehlo.slice"(%1) {limit_indices = array<i64: 15>, start_indices = array<i64: 0>, strides = array<i64: 2>} : (tensor<63xf32>) -> tensor<8xf32>
    %3 = "stablehlo.constant"() {value = dense<3.000000e+00> : tensor<f32>} : () -> tensor<f32>
    %4 = "stablehlo.pad"(%2, %3) {edge_padding_high = array<i64: 2>, edge_padding_low = array<i64: 6>, interior_padding = array<i64: 1>} : (tensor<8xf32>, tensor<f32>) -> tensor<23xf32>
    %5 = "stablehlo.slice"(%4) {limit_indices = array<i64: 15>, start_indices = array<i64: 0>, strides = array<i64: 2>} : (tensor<23xf32>) -> tensor<8xf32>
    %6 = "sdy.sharding_constraint"(%5) {sharding = #sdy.sharding<@mesh, [{"y"}]>} : (tensor<8xf32>) -> tensor<8xf32>
    return %6 : tensor<8xf32>
  }
}
