// tilefuzz repro, format 1
// signature: wrong-values in
// signature: flatten-or-convert-composites..ttir-to-ttir-decomposition:
// signature: replicas-differ [stablehlo
// signature: composite.tenstorrent.gather+sharding_constraint i32]
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 0.0*42 -0.0 0.0*20 6.0
// arg1: 0*128
module attributes {mhlo.num_partitions = 2 : i32, mhlo.num_replicas = 1 : i32} {
  sdy.mesh @mesh = <["x"=1, "y"=2]>
  func.func public @main(%arg0: tensor<2x1x32xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"y"}, {}, {}]>}, %arg1: tensor<2x2x32xi32>) -> tensor<2x2x32xf32> {
    %0 = "stablehlo.composite"(%arg0, %arg1) {composite_attributes = {dim = -2 : i64}, decomposition = @decomposition0, name = "tenstorrent.gather", version = 0 : i32} : (tensor<2x1x32xf32>, tensor<2x2x32xi32>) -> tensor<2x2x32xf32>
    return %0 : tensor<2x2x32xf32>
  }
  func.func private @decomposition0(%arg0: tensor<2x1x32xf32>, %arg1: tensor<2x2x32xi32>) -> tensor<2x2x32xf32> {
    %0 = "stablehlo.iota"() {iota_dimension = 0 : i64} : () -> tensor<2x2x32xi32>
    %1 = "stablehlo.iota"() {iota_dimension = 2 : i64} : () -> tensor<2x2x32xi32>
    %2 = "stablehlo.reshape"(%0) : (tensor<2x2x32xi32>) -> tensor<2x2x32x1xi32>
    %3 = "stablehlo.convert"(%arg1) : (tensor<2x2x32xi32>) -> tensor<2x2x32xi32>
    %4 = "stablehlo.reshape"(%3) : (tensor<2x2x32xi32>) -> tensor<2x2x32x1xi32>
    %5 = "stablehlo.reshape"(%1) : (tensor<2x2x32xi32>) -> tensor<2x2x32x1xi32>
    %6 = "stablehlo.concatenate"(%2, %4, %5) {dimension = 3 : i64} : (tensor<2x2x32x1xi32>, tensor<2x2x32x1xi32>, tensor<2x2x32x1xi32>) -> tensor<2x2x32x3xi32>
    %7 = "stablehlo.gather"(%arg0, %6) {dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [0, 1, 2], start_index_map = [0, 1, 2], index_vector_dim = 3>, indices_are_sorted = false, slice_sizes = array<i64: 1, 1, 1>} : (tensor<2x1x32xf32>, tensor<2x2x32x3xi32>) -> tensor<2x2x32xf32>
    return %7 : tensor<2x2x32xf32>
  }
}
