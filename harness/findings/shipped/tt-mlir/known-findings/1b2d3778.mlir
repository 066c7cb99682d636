// tilefuzz repro, format 1
// signature: compiler-crash in ttnn-greedy-memory-layout-propagation:
// signature: Segmentation fault [stablehlo compare i1]
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81 optimization_level=1
// arg0: 0.0
module attributes {mhlo.num_partitions = 2 : i32, mhlo.num_replicas = 1 : i32} {
  sdy.mesh @mesh = <["x"=1, "y"=2]>
  func.func public @main(%arg0: tensor<f32>) -> tensor<i1> {
    %0 = "stablehlo.constant"() {value = dense<0.000000e+00> : tensor<f32>} : () -> tensor<f32>
    %1 = "sdy.sharding_constraint"(%0) {sharding = #sdy.sharding<@mesh, []>} : (tensor<f32>) -> tensor<f32>
    %2 = "stablehlo.compare"(%1, %arg0) {comparison_direction = #stablehlo<comparison_direction EQ>} : (tensor<f32>, tensor<f32>) -> tensor<i1>
    return %2 : tensor<i1>
  }
}
