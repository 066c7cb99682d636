// tilefuzz repro, format 1
// signature: verifier-error in spmd-partitioning: INTERNAL: RET_CHECK
// signature: failure PATH output_dimension >= N && output_dimension <
// signature: broadcast->shapeN.dimensionsN.sizeN && (bro
// target: xla
// build: jaxlib 0.10.2
// options: profile=ttnn-0.81
// arg0: 0.0*4
// arg1: 0
// arg2: 0*4
// arg3: 0
module attributes {mhlo.num_partitions = 4 : i32, mhlo.num_replicas = 1 : i32} {
  sdy.mesh @mesh = <["x"=2, "y"=2]>
  func.func public @main(%arg0: tensor<2x2xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"y"}, {}]>}, %arg1: tensor<i32>, %arg2: tensor<2x2xi32> {sdy.sharding = #sdy.sharding<@mesh, [{}, {"y"}]>}, %arg3: tensor<i32>) -> tensor<2xf32> {
    %0 = "stablehlo.dynamic_slice"(%arg0, %arg1, %arg3) {slice_sizes = array<i64: 2, 1>} : (tensor<2x2xf32>, tensor<i32>, tensor<i32>) -> tensor<2x1xf32>
    %1 = "stablehlo.gather"(%0, %arg2) {dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [0, 1], start_index_map = [1, 0], index_vector_dim = 1>, indices_are_sorted = false, slice_sizes = array<i64: 1, 1>} : (tensor<2x1xf32>, tensor<2x2xi32>) -> tensor<2xf32>
    return %1 : tensor<2xf32>
  }
}
