// tilefuzz repro, format 1
// signature: wrong-values in convert-stablehlo-to-ttir [stablehlo
// signature: broadcast_in_dim+gather+reduce+sharding_constraint i32]
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 0.0*15 3.0
// arg1: 0*2 3 0
module attributes {mhlo.num_partitions = 4 : i32, mhlo.num_replicas = 1 : i32} {
  sdy.mesh @mesh = <["x"=2, "y"=2]>
  func.func public @main(%arg0: tensor<4x4xf32>, %arg1: tensor<1x4xi32>) -> tensor<1x4xf32> {
    %0 = "sdy.sharding_constraint"(%arg1) {sharding = #sdy.sharding<@mesh, [{}, {"y", "x"}]>} : (tensor<1x4xi32>) -> tensor<1x4xi32>
    %1 = "stablehlo.broadcast_in_dim"(%0) {broadcast_dimensions = array<i64: 0, 1>} : (tensor<1x4xi32>) -> tensor<1x4x1xi32>
    %2 = "stablehlo.gather"(%arg0, %1) {dimension_numbers = #stablehlo.gather<offset_dims = [2], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 2>, indices_are_sorted = false, slice_sizes = array<i64: 1, 4>} : (tensor<4x4xf32>, tensor<1x4x1xi32>) -> tensor<1x4x4xf32>
    %3 = "stablehlo.constant"() {value = dense<0.000000e+00> : tensor<f32>} : () -> tensor<f32>
    %4 = "stablehlo.reduce"(%2, %3) ({
    ^bb0(%in5: tensor<f32>, %in6: tensor<f32>):
      %7 = "stablehlo.add"(%in5, %in6) : (tensor<f32>, tensor<f32>) -> tensor<f32>
      stablehlo.return %7 : tensor<f32>
    }) {dimensions = array<i64: 2>} : (tensor<1x4x4xf32>, tensor<f32>) -> tensor<1x4xf32>
    %8 = "sdy.sharding_constraint"(%4) {sharding = #sdy.sharding<@mesh, [{}, {"y"}]>} : (tensor<1x4xf32>) -> tensor<1x4xf32>
    return %8 : tensor<1x4xf32>
  }
}
