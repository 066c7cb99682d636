// tilefuzz repro, format 1
// signature: wrong-values in convert-stablehlo-to-ttir [conv2d bf16]
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: -0.30273438 -0.9453125 0.53125 -0.12109375 -1.8515625
// arg0: -0.52734375 -0.75 0.8984375
// arg1: 1.0*4
// arg2: 1.0*2
module {
  func.func @main(%arg0: tensor<1x2x2x2xbf16>, %arg1: tensor<2x2x1x1xbf16>, %arg2: tensor<1x2x1x1xf32>) -> tensor<1x2x2x2xbf16> {
    %0 = "ttir.conv2d"(%arg0, %arg1, %arg2) <{batch_dim = 0 : i64, channel_dim = 1 : i64, dilation = array<i32: 1, 1>, groups = 1 : i32, height_dim = 2 : i64, padding = array<i32: 0, 0, 0, 0>, stride = array<i32: 1, 1>, width_dim = 3 : i64}> : (tensor<1x2x2x2xbf16>, tensor<2x2x1x1xbf16>, tensor<1x2x1x1xf32>) -> tensor<1x2x2x2xbf16>
    return %0 : tensor<1x2x2x2xbf16>
  }
}
