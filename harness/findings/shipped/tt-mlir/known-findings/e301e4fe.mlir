// tilefuzz repro, format 1
// signature: wrong-values in convert-stablehlo-to-ttir [stablehlo
// signature: convolution bf16]
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81 optimization_level=1
// arg0: 1.0*2
// arg1: 1.6640625 -0.14941406 0.0*2
module {
  func.func public @main(%arg0: tensor<2x1x1xbf16>, %arg1: tensor<1x2x2xbf16>) -> tensor<1x2x1xf32> {
    %0 = "stablehlo.convolution"(%arg1, %arg0) {batch_group_count = 1 : i64, dimension_numbers = #stablehlo.conv<[f, b, 0]x[0, i, o]->[f, b, 0]>, feature_group_count = 1 : i64, lhs_dilation = array<i64: 1>, padding = dense<[[0, 0]]> : tensor<1x2xi64>, rhs_dilation = array<i64: 1>, window_reversal = array<i1: false>, window_strides = array<i64: 1>} : (tensor<1x2x2xbf16>, tensor<2x1x1xbf16>) -> tensor<1x2x1xf32>
    return %0 : tensor<1x2x1xf32>
  }
}
