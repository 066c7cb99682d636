// tilefuzz repro, format 1
// signature: wrong-values in input [stablehlo convolution
// signature: window_reversal]
// target: iree
// build: iree-base-compiler 3.14.0
// options: profile=ttnn-0.81
// arg0: 0.0*2 1.0 0.0
// arg1: 0.0*2 -0.0 0.0*4 -80.0
module {
  func.func public @main(%arg0: tensor<2x1x1x2xf32>, %arg1: tensor<1x2x2x2xf32>) -> tensor<2x1x2x1xf32> {
    %0 = "stablehlo.convolution"(%arg1, %arg0) {batch_group_count = 1 : i64, dimension_numbers = #stablehlo.conv<[b, f, 1, 0]x[o, i, 0, 1]->[0, 1, f, b]>, feature_group_count = 2 : i64, lhs_dilation = array<i64: 1, 1>, padding = dense<[[0, 0], [0, 0]]> : tensor<2x2xi64>, rhs_dilation = array<i64: 1, 1>, window_reversal = array<i1: true, true>, window_strides = array<i64: 1, 1>} : (tensor<1x2x2x2xf32>, tensor<2x1x1x2xf32>) -> tensor<2x1x2x1xf32>
    return %0 : tensor<2x1x2x1xf32>
  }
}
