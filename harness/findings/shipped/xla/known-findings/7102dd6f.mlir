// tilefuzz repro, format 1
// signature: compiler-crash in spmd-partitioning: Aborted: Check
// signature: failed: !target.IsReplicatedOrSingleDeviceN [stablehlo
// signature: reduce_window-variadic+sharding_constraint]
// target: xla
// build: jaxlib 0.10.2
// options: profile=ttnn-0.81
// arg0: 0.0*2
// arg1: 0.0
module attributes {mhlo.num_partitions = 2 : i32, mhlo.num_replicas = 1 : i32} {
  sdy.mesh @mesh = <["x"=1, "y"=2]>
  func.func public @main(%arg0: tensor<2xf32>, %arg1: tensor<f32>) -> (tensor<2xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"y"}]>}, tensor<2xf32>) {
    %0 = "stablehlo.constant"() {value = dense<0xFF800000> : tensor<f32>} : () -> tensor<f32>
    %1:2 = "stablehlo.reduce_window"(%arg0, %arg0, %arg1, %0) ({
    ^bb0(%in2: tensor<f32>, %in3: tensor<f32>, %in4: tensor<f32>, %in5: tensor<f32>):
      %6 = "stablehlo.maximum"(%in2, %in4) : (tensor<f32>, tensor<f32>) -> tensor<f32>
      %7 = "stablehlo.maximum"(%in3, %in5) : (tensor<f32>, tensor<f32>) -> tensor<f32>
      stablehlo.return %6, %7 : tensor<f32>, tensor<f32>
    }) {base_dilations = array<i64: 1>, padding = dense<[[0, 0]]> : tensor<1x2xi64>, window_dilations = array<i64: 1>, window_dimensions = array<i64: 1>, window_strides = array<i64: 1>} : (tensor<2xf32>, tensor<2xf32>, tensor<f32>, tensor<f32>) -> (tensor<2xf32>, tensor<2xf32>)
    %8 = "sdy.sharding_constraint"(%1#1) {sharding = #sdy.sharding<@mesh, [{}]>} : (tensor<2xf32>) -> tensor<2xf32>
    return %1#0, %8 : tensor<2xf32>, tensor<2xf32>
  }
}
