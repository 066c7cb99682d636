// tilefuzz repro, format 1
// signature: wrong-values in convolution-group-converter [stablehlo
// signature: convolution f64 non-finite]
// target: xla
// build: jaxlib 0.10.2
// options: profile=ttnn-0.81
// arg0: 0.0*10 nan 0.0
// arg1: 0.0*4
module {
  func.func public @main(%arg0: tensor<2x3x2xf64>, %arg1: tensor<2x1x2xf64>) -> tensor<2x2x2xf64> {
    %0 = "stablehlo.convolution"(%arg0, %arg1) {batch_group_count = 1 : i64, dimension_numbers = #stablehlo.conv<[b, 0, f]x[o, i, 0]->[b, 0, f]>, feature_group_count = 2 : i64, lhs_dilation = array<i64: 1>, padding = dense<[[0, 0]]> : tensor<1x2xi64>, rhs_dilation = array<i64: 1>, window_reversal = array<i1: false>, window_strides = array<i64: 1>} : (tensor<2x3x2xf64>, tensor<2x1x2xf64>) -> tensor<2x2x2xf64>
    return %0 : tensor<2x2x2xf64>
  }
}
