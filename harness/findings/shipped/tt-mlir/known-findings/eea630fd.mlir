// tilefuzz repro, format 3
// signature: verifier-error in ttnn-operation-validation-and-fallback:
// signature: ttnn.conv1d fails validation: OutOfMemoryError - Not
// signature: enough L1 memory). No fallback configuration worked
// signature: (tested up to N
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81 optimization_level=1
module {
  func.func public @main(%arg0: tensor<2x524288x2xbf16> {ttcore.argument_type = #ttcore.argument_type<input>}, %arg1: tensor<2x524288x1xbf16> {ttcore.argument_type = #ttcore.argument_type<parameter>}) -> tensor<2x2x4xbf16> {
    %0 = "stablehlo.convolution"(%arg0, %arg1) {batch_group_count = 1 : i64, dimension_numbers = #stablehlo.conv<[b, f, 0]x[o, i, 0]->[b, f, 0]>, feature_group_count = 1 : i64, lhs_dilation = array<i64: 1>, padding = dense<[[1, 1]]> : tensor<1x2xi64>, rhs_dilation = array<i64: 1>, window_reversal = array<i1: false>, window_strides = array<i64: 1>} : (tensor<2x524288x2xbf16>, tensor<2x524288x1xbf16>) -> tensor<2x2x4xbf16>
    return %0 : tensor<2x2x4xbf16>
  }
}
