// tilefuzz repro, format 1
// signature: wrong-values in spmd-partitioning [stablehlo
// signature: convolution+reshape+sharding_constraint+transpose]
// target: xla
// build: jaxlib 0.10.2
// options: profile=ttnn-0.81
// arg0: 1.0*8
// arg1: 1.0*16
module attributes {mhlo.num_partitions = 2 : i32, mhlo.num_replicas = 1 : i32} {
  sdy.mesh @mesh = <["x"=1, "y"=2]>
  func.func public @main(%arg0: tensor<2x2x1x2xf32> {sdy.sharding = #sdy.sharding<@mesh, [{}, {}, {}, {"y"}]>}, %arg1: tensor<1x2x2x4xf32> {sdy.sharding = #sdy.sharding<@mesh, [{}, {"y"}, {}, {}]>}) -> tensor<2x1x2x1xf32> {
    %0 = "stablehlo.reshape"(%arg1) : (tensor<1x2x2x4xf32>) -> tensor<2x2x2x2xf32>
    %1 = "stablehlo.transpose"(%0) {permutation = array<i64: 2, 0, 1, 3>} : (tensor<2x2x2x2xf32>) -> tensor<2x2x2x2xf32>
    %2 = "stablehlo.convolution"(%1, %arg0) {batch_group_count = 2 : i64, dimension_numbers = #stablehlo.conv<[b, 0, 1, f]x[o, i, 0, 1]->[f, 1, 0, b]>, feature_group_count = 1 : i64, lhs_dilation = array<i64: 1, 1>, padding = dense<[[0, 0], [0, 0]]> : tensor<2x2xi64>, rhs_dilation = array<i64: 1, 1>, window_reversal = array<i1: true, true>, window_strides = array<i64: 1, 1>} : (tensor<2x2x2x2xf32>, tensor<2x2x1x2xf32>) -> tensor<2x1x2x1xf32>
    return %2 : tensor<2x1x2x1xf32>
  }
}
