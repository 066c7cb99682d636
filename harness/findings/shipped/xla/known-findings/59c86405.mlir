// tilefuzz repro, format 1
// signature: wrong-values in spmd-partitioning [stablehlo
// signature: convolution+sharding_constraint+transpose*]
// target: xla
// build: jaxlib 0.10.2
// options: profile=ttnn-0.81
// arg0: 1.0*27
// arg1: 1.0*6
module attributes {mhlo.num_partitions = 4 : i32, mhlo.num_replicas = 1 : i32} {
  sdy.mesh @mesh = <["x"=2, "y"=2]>
  func.func public @main(%arg0: tensor<1x3x3x3xf32>, %arg1: tensor<2x3x1x1xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"y"}, {}, {}, {}]>}) -> tensor<1x3x2x2xf32> {
    %0 = "stablehlo.transpose"(%arg0) {permutation = array<i64: 0, 2, 1, 3>} : (tensor<1x3x3x3xf32>) -> tensor<1x3x3x3xf32>
    %1 = "stablehlo.convolution"(%0, %arg1) {batch_group_count = 1 : i64, dimension_numbers = #stablehlo.conv<[b, 1, 0, f]x[o, i, 0, 1]->[b, 1, 0, f]>, feature_group_count = 1 : i64, lhs_dilation = array<i64: 1, 1>, padding = dense<[[0, 0], [0, 0]]> : tensor<2x2xi64>, rhs_dilation = array<i64: 1, 1>, window_reversal = array<i1: false, false>, window_strides = array<i64: 1, 2>} : (tensor<1x3x3x3xf32>, tensor<2x3x1x1xf32>) -> tensor<1x2x3x2xf32>
    %2 = "stablehlo.transpose"(%1) {permutation = array<i64: 0, 2, 1, 3>} : (tensor<1x2x3x2xf32>) -> tensor<1x3x2x2xf32>
    %3 = "sdy.sharding_constraint"(%2) {sharding = #sdy.sharding<@mesh, [{}, {}, {"y"}, {}]>} : (tensor<1x3x2x2xf32>) -> tensor<1x3x2x2xf32>
    return %3 : tensor<1x3x2x2xf32>
  }
}
