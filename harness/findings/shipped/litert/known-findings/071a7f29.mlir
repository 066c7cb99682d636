// tilefuzz repro, format 1
// signature: verifier-error in execute: PATH SizeOfDimension(update, i)
// signature: <= SizeOfDimension(operand, i) was not true.Node number N
// signature: (DYNAMIC_UPDATE_SLICE) failed
// target: litert
// build: litert-converter 0.5.0, ai-edge-litert 2.4.1
// options: profile=ttnn-0.81
// arg0: 0.0*8
// arg1: 0.0*8
// arg2: 0.0*4
module {
  func.func public @main(%arg0: tensor<2x1x2x2xf32>, %arg1: tensor<2x1x2x2xf32>, %arg2: tensor<1x2x1x2xf32>) -> tensor<1x2x1x2xf32> {
    %0 = "stablehlo.convolution"(%arg0, %arg1) {batch_group_count = 2 : i64, dimension_numbers = #stablehlo.conv<[b, f, 0, 1]x[o, i, 0, 1]->[b, f, 0, 1]>, feature_group_count = 1 : i64, lhs_dilation = array<i64: 1, 1>, padding = dense<[[0, 0], [0, 0]]> : tensor<2x2xi64>, rhs_dilation = array<i64: 1, 1>, window_reversal = array<i1: false, false>, window_strides = array<i64: 1, 1>} : (tensor<2x1x2x2xf32>, tensor<2x1x2x2xf32>) -> tensor<1x2x1x1xf32>
    %1 = "stablehlo.transpose"(%0) {permutation = array<i64: 0, 2, 3, 1>} : (tensor<1x2x1x1xf32>) -> tensor<1x1x1x2xf32>
    %2 = "stablehlo.constant"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
    %3 = "stablehlo.constant"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
    %4 = "stablehlo.constant"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
    %5 = "stablehlo.constant"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
    %6 = "stablehlo.dynamic_update_slice"(%arg2, %1, %2, %3, %4, %5) : (tensor<1x2x1x2xf32>, tensor<1x1x1x2xf32>, tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<1x2x1x2xf32>
    return %6 : tensor<1x2x1x2xf32>
  }
}
