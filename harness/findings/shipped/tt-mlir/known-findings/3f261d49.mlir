// tilefuzz repro, format 1
// signature: verifier-error in update-global-to-local-shapes:
// signature: 'stablehlo.clamp' op inferred type(s) TYPE are
// signature: incompatible with return type(s) of operation TYPE
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 0.0*6
// arg1: 0*2
module attributes {mhlo.num_partitions = 4 : i32, mhlo.num_replicas = 1 : i32} {
  sdy.mesh @mesh = <["x"=2, "y"=2]>
  func.func public @main(%arg0: tensor<1x6xf32> {sdy.sharding = #sdy.sharding<@mesh, [{}, {"x"}]>}, %arg1: tensor<2xi32>) -> tensor<2x24xf32> {
    %0 = "stablehlo.constant"() {value = dense<[0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3, 4, 4, 4, 4, 5, 5, 5, 5]> : tensor<24xi32>} : () -> tensor<24xi32>
    %1 = "stablehlo.gather"(%arg0, %0) {dimension_numbers = #stablehlo.gather<offset_dims = [0, 2], start_index_map = [1], index_vector_dim = 1>, indices_are_sorted = false, slice_sizes = array<i64: 1, 1>} : (tensor<1x6xf32>, tensor<24xi32>) -> tensor<1x24x1xf32>
    %2 = "stablehlo.reshape"(%1) : (tensor<1x24x1xf32>) -> tensor<1x24xf32>
    %3 = "stablehlo.gather"(%2, %arg1) {dimension_numbers = #stablehlo.gather<offset_dims = [1, 2], start_index_map = [0], index_vector_dim = 1>, indices_are_sorted = false, slice_sizes = array<i64: 1, 24>} : (tensor<1x24xf32>, tensor<2xi32>) -> tensor<2x1x24xf32>
    %4 = "stablehlo.reshape"(%3) : (tensor<2x1x24xf32>) -> tensor<2x24xf32>
    %5 = "sdy.manual_computation"(%4) ({
    ^bb0(%in6: tensor<1x12xf32>):
      %7 = "stablehlo.all_gather"(%in6) {all_gather_dim = 1 : i64, channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, replica_groups = dense<[[0, 1], [2, 3]]> : tensor<2x2xi64>, use_global_device_ids = unit} : (tensor<1x12xf32>) -> tensor<1x24xf32>
      sdy.return %7 : tensor<1x24xf32>
    }) {in_shardings = #sdy.sharding_per_value<[<@mesh, [{"x"}, {"y"}]>]>, manual_axes = #sdy<manual_axes{"x", "y"}>, out_shardings = #sdy.sharding_per_value<[<@mesh, [{"x"}, {}]>]>} : (tensor<2x24xf32>) -> tensor<2x24xf32>
    return %5 : tensor<2x24xf32>
  }
}
