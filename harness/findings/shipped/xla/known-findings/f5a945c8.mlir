// tilefuzz repro, format 1
// signature: verifier-error in spmd-partitioning: INTERNAL: during
// signature: context [hlo verifier]: Seen floating point types of
// signature: different precisions in %pad = bf16NN pad(%all-gat
// target: xla
// build: jaxlib 0.10.2
// options: profile=ttnn-0.81
// arg0: 0.0*16
// arg1: 0.0*72
module attributes {mhlo.num_partitions = 2 : i32, mhlo.num_replicas = 1 : i32} {
  sdy.mesh @mesh = <["x"=1, "y"=2]>
  func.func public @main(%arg0: tensor<2x2x1x2x2xbf16>, %arg1: tensor<2x3x2x3x2xbf16>) -> (tensor<1x2x3x6x4xf32> {sdy.sharding = #sdy.sharding<@mesh, [{}, {}, {}, {"y"}, {}]>}) {
    %0 = "stablehlo.convolution"(%arg0, %arg1) {batch_group_count = 1 : i64, dimension_numbers = #stablehlo.conv<[b, f, 0, 1, 2]x[i, o, 0, 2, 1]->[0, b, f, 2, 1]>, feature_group_count = 1 : i64, lhs_dilation = array<i64: 1, 1, 1>, padding = dense<[[0, 1], [0, 3], [0, 6]]> : tensor<3x2xi64>, precision_config = [#stablehlo<precision DEFAULT>, #stablehlo<precision DEFAULT>], rhs_dilation = array<i64: 1, 1, 1>, window_reversal = array<i1: false, false, false>, window_strides = array<i64: 1, 1, 1>} : (tensor<2x2x1x2x2xbf16>, tensor<2x3x2x3x2xbf16>) -> tensor<1x2x3x6x4xf32>
    return %0 : tensor<1x2x3x6x4xf32>
  }
}
