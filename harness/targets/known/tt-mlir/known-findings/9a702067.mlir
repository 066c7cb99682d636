// tilefuzz repro, format 1
// signature: verifier-error in stablehlo-to-ttir: 'ttir.permute' op
// signature: Expected result shape N, got N
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 0.0*2
// arg1: 0.0*4
// arg2: 0.0*2
module {
  func.func @main(%arg0: tensor<1x1x1x2xf32>, %arg1: tensor<1x1x2x2xf32>, %arg2: tensor<2x1x1x1xf32>) -> tensor<1x3x4x2xf32> {
    %0 = "ttir.conv2d"(%arg1, %arg2, %arg0) <{batch_dim = 0 : i64, channel_dim = 3 : i64, dilation = 1 : i32, groups = 2 : i32, height_dim = 1 : i64, padding = array<i32: 2, 2, 0, 0>, stride = 1 : i32, width_dim = 2 : i64}> : (tensor<1x1x2x2xf32>, tensor<2x1x1x1xf32>, tensor<1x1x1x2xf32>) -> tensor<1x3x4x2xf32>
    return %0 : tensor<1x3x4x2xf32>
  }
}
