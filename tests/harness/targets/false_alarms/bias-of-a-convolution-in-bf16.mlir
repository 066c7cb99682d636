// tilefuzz repro, format 1
// signature: wrong-values in
// signature: convert-stablehlo-to-ttir..ttnn-prepare-conv3d-weights
// signature: [stablehlo add+convolution rank>4]
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 1.0*2
// arg1: 1.0*2
// arg2: -65504.0*2
module {
  func.func public @main(%arg0: tensor<2x1x1x1x1xf32>, %arg1: tensor<1x1x1x1x2xf32>, %arg2: tensor<1x1x1x1x2xf32>) -> tensor<1x1x1x1x2xf32> {
    %0 = "stablehlo.convolution"(%arg1, %arg0) {batch_group_count = 1 : i64, dimension_numbers = #stablehlo.conv<[b, 0, 1, 2, f]x[o, i, 0, 1, 2]->[b, 0, 1, 2, f]>, feature_group_count = 2 : i64, lhs_dilation = array<i64: 1, 1, 1>, padding = dense<[[0, 0], [0, 0], [0, 0]]> : tensor<3x2xi64>, rhs_dilation = array<i64: 1, 1, 1>, window_reversal = array<i1: false, false, false>, window_strides = array<i64: 1, 1, 1>} : (tensor<1x1x1x1x2xf32>, tensor<2x1x1x1x1xf32>) -> tensor<1x1x1x1x2xf32>
    %1 = "stablehlo.add"(%0, %arg2) : (tensor<1x1x1x1x2xf32>, tensor<1x1x1x1x2xf32>) -> tensor<1x1x1x1x2xf32>
    return %1 : tensor<1x1x1x1x2xf32>
  }
}
