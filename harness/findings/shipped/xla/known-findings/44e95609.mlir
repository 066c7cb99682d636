// tilefuzz repro, format 1
// signature: verifier-error in spmd-partitioning: INVALID_ARGUMENT:
// signature: Expected output feature dimension (value N) to be
// signature: divisible by feature_group_count (value N); got <con
// target: xla
// build: jaxlib 0.10.2
// options: profile=ttnn-0.81
// arg0: 0.0*18
// arg1: 0.0*54
// arg2: 0.0*6
module attributes {mhlo.num_partitions = 4 : i32, mhlo.num_replicas = 1 : i32} {
  sdy.mesh @mesh = <["x"=2, "y"=2]>
  func.func public @main(%arg0: tensor<1x2x3x3xf32> {sdy.sharding = #sdy.sharding<@mesh, [{}, {"y"}, {}, {}]>}, %arg1: tensor<6x1x3x3xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"y"}, {}, {}, {}]>}, %arg2: tensor<1x1x1x6xf32> {sdy.sharding = #sdy.sharding<@mesh, [{}, {}, {}, {"x"}]>}) -> tensor<1x2x3x6xf32> {
    %0 = "stablehlo.convolution"(%arg0, %arg1) {batch_group_count = 1 : i64, dimension_numbers = #stablehlo.conv<[b, 0, 1, f]x[o, i, 0, 1]->[b, 0, 1, f]>, feature_group_count = 3 : i64, lhs_dilation = array<i64: 1, 1>, padding = dense<[[1, 1], [1, 1]]> : tensor<2x2xi64>, rhs_dilation = array<i64: 1, 1>, window_reversal = array<i1: false, false>, window_strides = array<i64: 1, 1>} : (tensor<1x2x3x3xf32>, tensor<6x1x3x3xf32>) -> tensor<1x2x3x6xf32>
    %1 = "stablehlo.reshape"(%arg2) : (tensor<1x1x1x6xf32>) -> tensor<6xf32>
    %2 = "stablehlo.broadcast_in_dim"(%1) {broadcast_dimensions = array<i64: 3>} : (tensor<6xf32>) -> tensor<1x2x3x6xf32>
    %3 = "stablehlo.add"(%0, %2) : (tensor<1x2x3x6xf32>, tensor<1x2x3x6xf32>) -> tensor<1x2x3x6xf32>
    return %3 : tensor<1x2x3x6xf32>
  }
}
