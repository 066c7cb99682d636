// tilefuzz repro, format 1
// signature: verifier-error in iree-stablehlo-to-iree-input:
// signature: 'tensor.collapse_shape' op expected collapsed type to be
// signature: TYPE, but got TYPE
// target: iree
// build: iree-base-compiler 3.14.0
// options: profile=ttnn-0.81
// arg0: 0.0*2
// arg1: 0.0*16
module {
  func.func @main(%arg0: tensor<2x1x1x1xbf16>, %arg1: tensor<2x2x2x2xbf16>) -> tensor<2x2x4x2xbf16> {
    %0 = "ttir.conv2d"(%arg1, %arg0) <{batch_dim = 0 : i64, channel_dim = 1 : i64, dilation = 1 : i32, groups = 2 : i32, height_dim = 2 : i64, padding = array<i32: 0, 0, 2, 0>, stride = 1 : i32, width_dim = 3 : i64}> : (tensor<2x2x2x2xbf16>, tensor<2x1x1x1xbf16>) -> tensor<2x2x4x2xbf16>
    return %0 : tensor<2x2x4x2xbf16>
  }
}
