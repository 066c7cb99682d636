// tilefuzz repro, format 1
// signature: verifier-error in ttnn-greedy-memory-layout-propagation:
// signature: TT_FATAL in tensor_spec: Number of shards along height N
// signature: must not exceed number of rows N for row major
// signature: orientation!
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81 optimization_level=2
// arg0: 0.0*24
// arg1: 0.0*8
module {
  func.func public @main(%arg0: tensor<2x2x6x1xf32>, %arg1: tensor<2x1x2x2xf32>) -> tensor<2x3x7x2xf32> {
    %0 = "stablehlo.convolution"(%arg0, %arg1) {batch_group_count = 1 : i64, dimension_numbers = #stablehlo.conv<[b, 0, 1, f]x[o, i, 0, 1]->[b, 0, 1, f]>, feature_group_count = 1 : i64, lhs_dilation = array<i64: 1, 1>, padding = dense<[[1, 2], [1, 1]]> : tensor<2x2xi64>, rhs_dilation = array<i64: 2, 1>, window_reversal = array<i1: false, false>, window_strides = array<i64: 1, 1>} : (tensor<2x2x6x1xf32>, tensor<2x1x2x2xf32>) -> tensor<2x3x7x2xf32>
    return %0 : tensor<2x3x7x2xf32>
  }
}
