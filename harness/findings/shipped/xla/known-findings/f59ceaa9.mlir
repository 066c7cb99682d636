// tilefuzz repro, format 1
// signature: wrong-values in spmd-partitioning [stablehlo
// signature: convolution+select+sharding_constraint i1]
// target: xla
// build: jaxlib 0.10.2
// options: profile=ttnn-0.81
// arg0: 1.0*8
// arg1: 1*4
// arg2: 1.0*4
// arg3: 0.0*4
module attributes {mhlo.num_partitions = 2 : i32, mhlo.num_replicas = 1 : i32} {
  sdy.mesh @mesh = <["x"=1, "y"=2]>
  func.func public @main(%arg0: tensor<1x2x2x2xf32> {sdy.sharding = #sdy.sharding<@mesh, [{}, {}, {"y"}, {}]>}, %arg1: tensor<2x2x1x1xi1> {sdy.sharding = #sdy.sharding<@mesh, [{"y"}, {}, {}, {}]>}, %arg2: tensor<2x2x1x1xf32>, %arg3: tensor<2x2x1x1xf32>) -> tensor<2x2x2x1xf32> {
    %0 = "stablehlo.select"(%arg1, %arg2, %arg3) : (tensor<2x2x1x1xi1>, tensor<2x2x1x1xf32>, tensor<2x2x1x1xf32>) -> tensor<2x2x1x1xf32>
    %1 = "stablehlo.convolution"(%arg0, %0) {batch_group_count = 1 : i64, dimension_numbers = #stablehlo.conv<[b, 0, 1, f]x[o, i, 0, 1]->[f, 1, 0, b]>, feature_group_count = 1 : i64, lhs_dilation = array<i64: 1, 1>, padding = dense<[[0, 0], [0, 0]]> : tensor<2x2xi64>, rhs_dilation = array<i64: 1, 1>, window_reversal = array<i1: true, true>, window_strides = array<i64: 1, 1>} : (tensor<1x2x2x2xf32>, tensor<2x2x1x1xf32>) -> tensor<2x2x2x1xf32>
    return %1 : tensor<2x2x2x1xf32>
  }
}
