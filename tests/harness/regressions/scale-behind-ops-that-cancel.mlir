// tilefuzz repro, format 1
// signature: wrong-values in fuse
// target: builtin
// options: profile=ttnn-0.81 optimization_level=1
// arg0: 1.0
// arg1: 3.0
// arg2: 4097.0
module {
  func.func @main(%arg0: tensor<1x1x1x1xf32>, %arg1: tensor<1x1x1x1xf32>, %arg2: tensor<1x1x1x1xf32> {ttcore.argument_type = #ttcore.argument_type<constant>}) -> tensor<1x1x1x1xf32> {
    %0 = "ttir.conv2d"(%arg0, %arg1) <{batch_dim = 0 : i64, channel_dim = 3 : i64, dilation = 1 : i32, groups = 1 : i32, height_dim = 1 : i64, padding = 0 : i32, stride = 1 : i32, width_dim = 2 : i64}> : (tensor<1x1x1x1xf32>, tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32>
    %1 = "ttir.neg"(%0) : (tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32>
    %2 = "ttir.neg"(%1) : (tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32>
    %3 = "ttir.concat"(%2) <{dim = 0 : si32}> : (tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32>
    %4 = "ttir.multiply"(%3, %arg2) : (tensor<1x1x1x1xf32>, tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32>
    return %4 : tensor<1x1x1x1xf32>
  }
}
