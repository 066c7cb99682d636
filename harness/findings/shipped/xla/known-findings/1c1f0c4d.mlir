// tilefuzz repro, format 1
// signature: wrong-values in spmd-partitioning [stablehlo
// signature: select_and_scatter+sharding_constraint]
// target: xla
// build: jaxlib 0.10.2
// options: profile=ttnn-0.81
// arg0: 4.0 3.0 2.0 1.0
// arg1: 1.0*3
// arg2: 0.0
module attributes {mhlo.num_partitions = 2 : i32, mhlo.num_replicas = 1 : i32} {
  sdy.mesh @mesh = <["x"=1, "y"=2]>
  func.func public @main(%arg0: tensor<4xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"y"}]>}, %arg1: tensor<3xf32>, %arg2: tensor<f32>) -> tensor<4xf32> {
    %0 = "stablehlo.select_and_scatter"(%arg0, %arg1, %arg2) ({
    ^bb0(%in1: tensor<f32>, %in2: tensor<f32>):
      %3 = "stablehlo.compare"(%in1, %in2) {comparison_direction = #stablehlo<comparison_direction GE>} : (tensor<f32>, tensor<f32>) -> tensor<i1>
      stablehlo.return %3 : tensor<i1>
    }, {
    ^bb0(%in4: tensor<f32>, %in5: tensor<f32>):
      %6 = "stablehlo.add"(%in4, %in5) : (tensor<f32>, tensor<f32>) -> tensor<f32>
      stablehlo.return %6 : tensor<f32>
    }) {padding = dense<[[0, 0]]> : tensor<1x2xi64>, window_dimensions = array<i64: 2>, window_strides = array<i64: 1>} : (tensor<4xf32>, tensor<3xf32>, tensor<f32>) -> tensor<4xf32>
    return %0 : tensor<4xf32>
  }
}
