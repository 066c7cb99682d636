// tilefuzz repro, format 1
// signature: wrong-values in stablehlo-to-ttnn [conv2d]
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 1.0*8
// arg1: 1.0*4
// arg2: 0.0*2
module {
  func.func @main(%arg0: tensor<1x2x2x2xf32>, %arg1: tensor<2x2x1x1xf32>, %arg2: tensor<1x2x1x1xf32>) -> tensor<1x2x3x2xf32> {
    %0 = "ttir.conv2d"(%arg0, %arg1, %arg2) <{batch_dim = 3 : i64, channel_dim = 1 : i64, dilation = array<i32: 1, 1>, groups = 1 : i32, height_dim = 2 : i64, padding = array<i32: 2, 1, 1, 0>, stride = array<i32: 2, 3>, width_dim = 0 : i64}> : (tensor<1x2x2x2xf32>, tensor<2x2x1x1xf32>, tensor<1x2x1x1xf32>) -> tensor<1x2x3x2xf32>
    return %0 : tensor<1x2x3x2xf32>
  }
}
