// tilefuzz repro, format 1
// signature: verifier-error in stablehlo-to-ttir: Parsed output
// signature: sharding count N doesn't match collected count N; keeping
// signature: the original shardings [stablehlo
// signature: manual_computation-compound]
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 0.0*64
// arg1: 0.0*32
module attributes {mhlo.num_partitions = 2 : i32, mhlo.num_replicas = 1 : i32} {
  sdy.mesh @mesh = <["x"=1, "y"=2]>
  func.func public @main(%arg0: tensor<4x1x4x4xf32>, %arg1: tensor<2x1x4x4xf32>) -> (tensor<2x1x4x4xf32>, tensor<4x1x4x4xf32>) {
    %0 = "sdy.manual_computation"(%arg0) ({
    ^bb0(%in1: tensor<4x1x2x4xf32>):
      %2 = "stablehlo.partition_id"() : () -> tensor<ui32>
      %3 = "stablehlo.constant"() {value = dense<1> : tensor<ui32>} : () -> tensor<ui32>
      %4 = "stablehlo.divide"(%2, %3) : (tensor<ui32>, tensor<ui32>) -> tensor<ui32>
      %5 = "stablehlo.constant"() {value = dense<2> : tensor<ui32>} : () -> tensor<ui32>
      %6 = "stablehlo.remainder"(%4, %5) : (tensor<ui32>, tensor<ui32>) -> tensor<ui32>
      %7 = "stablehlo.convert"(%6) : (tensor<ui32>) -> tensor<f32>
      %8 = "stablehlo.broadcast_in_dim"(%7) {broadcast_dimensions = array<i64>} : (tensor<f32>) -> tensor<4x1x2x4xf32>
      %9 = "stablehlo.add"(%in1, %8) : (tensor<4x1x2x4xf32>, tensor<4x1x2x4xf32>) -> tensor<4x1x2x4xf32>
      sdy.return %9 : tensor<4x1x2x4xf32>
    }) {in_shardings = #sdy.sharding_per_value<[<@mesh, [{}, {}, {"y"}, {}]>]>, manual_axes = #sdy<manual_axes{"x", "y"}>, out_shardings = #sdy.sharding_per_value<[<@mesh, [{}, {}, {"y"}, {}]>]>} : (tensor<4x1x4x4xf32>) -> tensor<4x1x4x4xf32>
    return %arg1, %0 : tensor<2x1x4x4xf32>, tensor<4x1x4x4xf32>
  }
}
