// tilefuzz repro, format 1
// signature: compiler-crash in spmd-partitioning: Aborted: Check
// signature: failed: ShapeUtil::Compatible(shard_shape,
// signature: sharded_conv->shapeN) [stablehlo
// signature: convolution+sharding_constraint]
// target: xla
// build: jaxlib 0.10.2
// options: profile=ttnn-0.81
// arg0: 0.0*4
// arg1: 0.0*12
module attributes {mhlo.num_partitions = 2 : i32, mhlo.num_replicas = 1 : i32} {
  sdy.mesh @mesh = <["x"=1, "y"=2]>
  func.func public @main(%arg0: tensor<4x1x1xf32>, %arg1: tensor<3x1x4xf32>) -> tensor<2x1x4xf32> {
    %0 = "stablehlo.convolution"(%arg0, %arg1) {batch_group_count = 2 : i64, dimension_numbers = #stablehlo.conv<[b, f, 0]x[0, i, o]->[b, 0, f]>, feature_group_count = 1 : i64, lhs_dilation = array<i64: 1>, padding = dense<[[0, 2]]> : tensor<1x2xi64>, rhs_dilation = array<i64: 1>, window_reversal = array<i1: false>, window_strides = array<i64: 1>} : (tensor<4x1x1xf32>, tensor<3x1x4xf32>) -> tensor<2x1x4xf32>
    %1 = "sdy.sharding_constraint"(%0) {sharding = #sdy.sharding<@mesh, [{"y"}, {}, {}]>} : (tensor<2x1x4xf32>) -> tensor<2x1x4xf32>
    return %1 : tensor<2x1x4xf32>
  }
}
