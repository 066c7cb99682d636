// tilefuzz repro, format 1
// signature: wrong-values in fuse
// target: builtin
// options: profile=ttnn-0.81 optimization_level=2
// arg0: 0.0
// arg1: 0.0*4
// arg2: 1.0*4
module {
  func.func @main(%arg0: tensor<1x1x1x1xf32>, %arg1: tensor<4x1x1x1xf32>, %arg2: tensor<1x1x1x4xf32>) -> tensor<1x1x1x4xf32> {
    %0 = "ttir.conv2d"(%arg0, %arg1, %arg2) <{batch_dim = 0 : i64, channel_dim = 3 : i64, dilation = array<i32: 1, 1>, groups = 1 : i32, height_dim = 1 : i64, padding = array<i32: 0, 0, 0, 0>, stride = array<i32: 2, 2>, width_dim = 2 : i64}> : (tensor<1x1x1x1xf32>, tensor<4x1x1x1xf32>, tensor<1x1x1x4xf32>) -> tensor<1x1x1x4xf32>
    %1 = "ttir.constant"() <{value = dense<[[[[2.14748365e+09, -1.000000e+00, -3.000000e+38, 0x7F800000]]]]> : tensor<1x1x1x4xf32>}> : () -> tensor<1x1x1x4xf32>
    %2 = "ttir.multiply"(%0, %1) : (tensor<1x1x1x4xf32>, tensor<1x1x1x4xf32>) -> tensor<1x1x1x4xf32>
    return %2 : tensor<1x1x1x4xf32>
  }
}
