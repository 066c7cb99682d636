// tilefuzz repro, format 1
// signature: verifier-error in tfl-prepare-tf: 'tf.Transpose' op
// signature: requires y.shapeN N to be equal to x.shape[permN] N
// target: litert
// build: litert-converter 0.5.0, ai-edge-litert 2.4.1
// options: profile=ttnn-0.81
// arg0: 0.0
// arg1: 0.0
module {
  func.func public @main(%arg0: tensor<1x1x1x1x1xf32>, %arg1: tensor<1x1x1x1x1xf32>) -> tensor<3x3x1x5x1xf32> {
    %0 = "stablehlo.convolution"(%arg0, %arg1) {batch_group_count = 1 : i64, dimension_numbers = #stablehlo.conv<[0, 1, b, 2, f]x[o, i, 0, 1, 2]->[0, 1, b, 2, f]>, feature_group_count = 1 : i64, lhs_dilation = array<i64: 1, 1, 1>, padding = dense<[[1, 1], [1, 1], [2, 2]]> : tensor<3x2xi64>, rhs_dilation = array<i64: 1, 1, 1>, window_reversal = array<i1: false, false, false>, window_strides = array<i64: 1, 1, 1>} : (tensor<1x1x1x1x1xf32>, tensor<1x1x1x1x1xf32>) -> tensor<3x3x1x5x1xf32>
    return %0 : tensor<3x3x1x5x1xf32>
  }
}
