// tilefuzz repro, format 1
// signature: wrong-values in compiler [stablehlo
// signature: convolution+reshape+transpose rank>4]
// target: litert
// build: litert-converter 0.5.0, ai-edge-litert 2.4.1
// options: profile=ttnn-0.81
// arg0: 1.0*8
// arg1: 0.0*8 2.0 0.0*7
module {
  func.func public @main(%arg0: tensor<1x2x2x2xf32>, %arg1: tensor<1x2x2x2x2xf32>) -> tensor<1x1x1x2xf32> {
    %0 = "stablehlo.transpose"(%arg1) {permutation = array<i64: 0, 2, 1, 3, 4>} : (tensor<1x2x2x2x2xf32>) -> tensor<1x2x2x2x2xf32>
    %1 = "stablehlo.reshape"(%0) : (tensor<1x2x2x2x2xf32>) -> tensor<2x2x2x2xf32>
    %2 = "stablehlo.convolution"(%arg0, %1) {batch_group_count = 1 : i64, dimension_numbers = #stablehlo.conv<[b, 0, 1, f]x[o, i, 0, 1]->[b, 0, 1, f]>, feature_group_count = 1 : i64, lhs_dilation = array<i64: 1, 1>, padding = dense<[[0, 0], [0, 0]]> : tensor<2x2xi64>, rhs_dilation = array<i64: 1, 1>, window_reversal = array<i1: false, false>, window_strides = array<i64: 1, 1>} : (tensor<1x2x2x2xf32>, tensor<2x2x2x2xf32>) -> tensor<1x1x1x2xf32>
    return %2 : tensor<1x1x1x2xf32>
  }
}
