// tilefuzz repro, format 1
// signature: verifier-error in shardy-ccl-canonicalization:
// signature: 'stablehlo.negate' op operand #N does not dominate this
// signature: use
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 0.0*128
// arg1: 0.0*2
module attributes {mhlo.num_partitions = 2 : i32, mhlo.num_replicas = 1 : i32} {
  sdy.mesh @mesh = <["x"=1, "y"=2]>
  func.func public @main(%arg0: tensor<2x64xf32>, %arg1: tensor<1x2xf32>) -> (tensor<1x64xf32>, tensor<1x64xf32>) {
    %0 = "sdy.sharding_constraint"(%arg1) {sharding = #sdy.sharding<@mesh, [{}, {"y"}]>} : (tensor<1x2xf32>) -> tensor<1x2xf32>
    %1 = "stablehlo.dot_general"(%0, %arg0) {dot_dimension_numbers = #stablehlo.dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [0]>} : (tensor<1x2xf32>, tensor<2x64xf32>) -> tensor<1x64xf32>
    %2 = "sdy.sharding_constraint"(%1) {sharding = #sdy.sharding<@mesh, [{}, {}]>} : (tensor<1x64xf32>) -> tensor<1x64xf32>
    %3 = "stablehlo.negate"(%2) : (tensor<1x64xf32>) -> tensor<1x64xf32>
    %4 = "sdy.sharding_constraint"(%2) {sharding = #sdy.sharding<@mesh, [{}, {"y"}]>} : (tensor<1x64xf32>) -> tensor<1x64xf32>
    %5 = "sdy.manual_computation"(%3) ({
    ^bb0(%in6: tensor<1x32xf32>):
      %7 = "stablehlo.all_to_all"(%in6) {channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, concat_dimension = 1 : i64, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>, split_count = 2 : i64, split_dimension = 1 : i64} : (tensor<1x32xf32>) -> tensor<1x32xf32>
      sdy.return %7 : tensor<1x32xf32>
    }) {in_shardings = #sdy.sharding_per_value<[<@mesh, [{}, {"y"}]>]>, manual_axes = #sdy<manual_axes{"x", "y"}>, out_shardings = #sdy.sharding_per_value<[<@mesh, [{}, {"y"}]>]>} : (tensor<1x64xf32>) -> tensor<1x64xf32>
    return %5, %4 : tensor<1x64xf32>, tensor<1x64xf32>
  }
}
