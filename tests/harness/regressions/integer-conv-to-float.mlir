// tilefuzz repro, format 1
// signature: wrong-values in align-dtypes
// target: builtin
// options: profile=ttnn-0.81
// arg0: 122827181
// arg1: 375
module {
  func.func @main(%arg0: tensor<1x1x1x1xi32>, %arg1: tensor<1x1x1x1xi32>) -> tensor<1x1x1x1xf32> {
    %0 = "ttir.conv2d"(%arg0, %arg1) <{batch_dim = 0 : i64, channel_dim = 3 : i64, dilation = 1 : i32, groups = 1 : i32, height_dim = 1 : i64, padding = array<i32: 0, 0, 0, 0>, stride = 2 : i32, width_dim = 2 : i64}> : (tensor<1x1x1x1xi32>, tensor<1x1x1x1xi32>) -> tensor<1x1x1x1xf32>
    return %0 : tensor<1x1x1x1xf32>
  }
}
