// tilefuzz repro, format 1
// signature: wrong-values in fuse
// target: builtin
// options: profile=ttnn-0.81 optimization_level=1
// arg0: 0.0
// arg1: -2.0
// arg2: -1.7014118e+38
module {
  func.func @main(%arg0: tensor<1x1x1x1xf32>, %arg1: tensor<1x1x1x1xf32> {ttcore.argument_type = #ttcore.argument_type<constant>}, %arg2: tensor<1x1x1x1xf32>) -> (tensor<1x1x1x1xf32>, tensor<1x1x1x1xf32>) {
    %0 = "ttir.conv2d"(%arg0, %arg2) <{batch_dim = 0 : i64, channel_dim = 3 : i64, dilation = 1 : i32, groups = 1 : i32, height_dim = 1 : i64, padding = array<i32: 0, 0, 0, 0>, stride = array<i32: 1, 1>, width_dim = 2 : i64}> : (tensor<1x1x1x1xf32>, tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32>
    %1 = "ttir.multiply"(%0, %arg1) : (tensor<1x1x1x1xf32>, tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32>
    return %1, %arg0 : tensor<1x1x1x1xf32>, tensor<1x1x1x1xf32>
  }
}
