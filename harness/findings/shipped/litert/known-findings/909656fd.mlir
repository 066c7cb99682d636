// tilefuzz repro, format 1
// signature: wrong-values in compiler [stablehlo
// signature: broadcast_in_dim+convolution]
// target: litert
// build: litert-converter 0.5.0, ai-edge-litert 2.4.1
// options: profile=ttnn-0.81
// arg0: 0.0*2 -0.0 -1.0 0.0*2 -0.0 0.0
// arg1: 1.0*8
module {
  func.func public @main(%arg0: tensor<2x2x2x1xf32>, %arg1: tensor<2x1x2x2xf32>) -> tensor<2x2x2x2xf32> {
    %0 = "stablehlo.convolution"(%arg0, %arg1) {batch_group_count = 2 : i64, dimension_numbers = #stablehlo.conv<[b, 0, 1, f]x[o, i, 0, 1]->[b, 0, 1, f]>, feature_group_count = 1 : i64, lhs_dilation = array<i64: 1, 1>, padding = dense<[[0, 0], [0, 0]]> : tensor<2x2xi64>, rhs_dilation = array<i64: 1, 1>, window_reversal = array<i1: false, false>, window_strides = array<i64: 1, 1>} : (tensor<2x2x2x1xf32>, tensor<2x1x2x2xf32>) -> tensor<1x1x1x2xf32>
    %1 = "stablehlo.broadcast_in_dim"(%0) {broadcast_dimensions = array<i64: 0, 1, 2, 3>} : (tensor<1x1x1x2xf32>) -> tensor<2x2x2x2xf32>
    return %1 : tensor<2x2x2x2xf32>
  }
}
