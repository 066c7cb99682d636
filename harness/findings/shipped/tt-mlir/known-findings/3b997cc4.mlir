// tilefuzz repro, format 1
// signature: verifier-error in update-global-to-local-shapes:
// signature: 'sdy.manual_computation' op result shape, corresponding
// signature: sharding, and region result shape at index N must match.
// signature: Expecte
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 0.0*6
// arg1: 0.0*6
// arg2: 0*12
module attributes {mhlo.num_partitions = 2 : i32, mhlo.num_replicas = 1 : i32} {
  sdy.mesh @mesh = <["x"=1, "y"=2]>
  func.func public @main(%arg0: tensor<3x2xf32> {sdy.sharding = #sdy.sharding<@mesh, [{}, {"y"}]>}, %arg1: tensor<2x3xf32>, %arg2: tensor<2x3x2xi32>) -> (tensor<3x2xf32> {sdy.sharding = #sdy.sharding<@mesh, [{}, {}]>}, tensor<2x3xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"y"}, {}]>}) {
    %0 = "stablehlo.transpose"(%arg1) {permutation = array<i64: 1, 0>} : (tensor<2x3xf32>) -> tensor<3x2xf32>
    %1 = "stablehlo.transpose"(%arg0) {permutation = array<i64: 1, 0>} : (tensor<3x2xf32>) -> tensor<2x3xf32>
    %2 = "stablehlo.scatter"(%0, %arg2, %1) ({
    ^bb0(%in3: tensor<f32>, %in4: tensor<f32>):
      %5 = "stablehlo.maximum"(%in3, %in4) : (tensor<f32>, tensor<f32>) -> tensor<f32>
      stablehlo.return %5 : tensor<f32>
    }) {indices_are_sorted = false, scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0, 1], scatter_dims_to_operand_dims = [0, 1], index_vector_dim = 2>, unique_indices = false} : (tensor<3x2xf32>, tensor<2x3x2xi32>, tensor<2x3xf32>) -> tensor<3x2xf32>
    %6 = "sdy.sharding_constraint"(%2) {sharding = #sdy.sharding<@mesh, [{"y"}, {}]>} : (tensor<3x2xf32>) -> tensor<3x2xf32>
    return %6, %arg1 : tensor<3x2xf32>, tensor<2x3xf32>
  }
}
