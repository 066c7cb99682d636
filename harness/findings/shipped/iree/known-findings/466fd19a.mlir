// tilefuzz repro, format 1
// signature: verifier-error in
// signature: iree-codegen-tile-and-distribute-to-workgroups-using-forall-op:
// signature: 'linalg.generic' op inferred PATH operand #N has shape's
// signature: dimension #N to be greater than or equal to N, but found N
// target: iree
// build: iree-base-compiler 3.14.0
// options: profile=ttnn-0.81 spelling=window-reversal
// arg0: 0.0*8
// arg1: 0.0*8
module {
  func.func @main(%arg0: tensor<2x2x1x2xf32>, %arg1: tensor<1x2x2x2xf32>) -> tensor<1x2x1x2xf32> {
    %0 = "ttir.conv2d"(%arg1, %arg0) <{batch_dim = 0 : i64, channel_dim = 3 : i64, dilation = 1 : i32, groups = 1 : i32, height_dim = 1 : i64, padding = 0 : i32, stride = array<i32: 1, 3>, width_dim = 2 : i64}> : (tensor<1x2x2x2xf32>, tensor<2x2x1x2xf32>) -> tensor<1x2x1x2xf32>
    return %0 : tensor<1x2x1x2xf32>
  }
}
