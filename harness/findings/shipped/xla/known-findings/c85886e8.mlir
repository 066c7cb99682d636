// tilefuzz repro, format 1
// signature: verifier-error in spmd-partitioning: INVALID_ARGUMENT: All
// signature: reduced tensors must have the same dimension. Tensor N has
// signature: shape TYPE, Tensor N has shape TYPE
// target: xla
// build: jaxlib 0.10.2
// options: profile=ttnn-0.81
// arg0: 0.0*2
// arg1: 0.0*2
module attributes {mhlo.num_partitions = 2 : i32, mhlo.num_replicas = 1 : i32} {
  sdy.mesh @mesh = <["x"=1, "y"=2]>
  func.func public @main(%arg0: tensor<1x2xf32> {sdy.sharding = #sdy.sharding<@mesh, [{}, {"y"}]>}, %arg1: tensor<1x2xf32>) -> (tensor<2x1xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"y"}, {}]>}) {
    %0 = "stablehlo.constant"() {value = dense<0.000000e+00> : tensor<f32>} : () -> tensor<f32>
    %1 = "stablehlo.constant"() {value = dense<0xFF800000> : tensor<f32>} : () -> tensor<f32>
    %2:2 = "stablehlo.reduce_window"(%arg0, %arg1, %0, %1) ({
    ^bb0(%in3: tensor<f32>, %in4: tensor<f32>, %in5: tensor<f32>, %in6: tensor<f32>):
      %7 = "stablehlo.add"(%in3, %in5) : (tensor<f32>, tensor<f32>) -> tensor<f32>
      %8 = "stablehlo.maximum"(%in4, %in6) : (tensor<f32>, tensor<f32>) -> tensor<f32>
      stablehlo.return %7, %8 : tensor<f32>, tensor<f32>
    }) {base_dilations = array<i64: 1, 1>, padding = dense<[[0, 2], [0, 0]]> : tensor<2x2xi64>, window_dilations = array<i64: 1, 1>, window_dimensions = array<i64: 2, 2>, window_strides = array<i64: 1, 1>} : (tensor<1x2xf32>, tensor<1x2xf32>, tensor<f32>, tensor<f32>) -> (tensor<2x1xf32>, tensor<2x1xf32>)
    return %2#1 : tensor<2x1xf32>
  }
}
