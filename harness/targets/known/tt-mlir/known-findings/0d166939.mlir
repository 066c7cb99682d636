// tilefuzz repro, format 1
// signature: verifier-error in ttir-to-ttnn: operand #N does not
// signature: dominate this use
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 0.0*6
// arg1: 0.0
// arg2: 0.0
// arg3: 0.0*9
module {
  func.func @main(%arg0: tensor<1x3x2x1xf32>, %arg1: tensor<1x1x1x1xf32>, %arg2: tensor<1xf32>, %arg3: tensor<1x1x3x3xf32>) -> tensor<1x3x2x1xf32> {
    %0 = "ttir.conv2d"(%arg0, %arg3) <{batch_dim = 0 : i64, channel_dim = 3 : i64, dilation = 1 : i32, groups = 1 : i32, height_dim = 1 : i64, padding = 1 : i32, stride = 1 : i32, width_dim = 2 : i64}> : (tensor<1x3x2x1xf32>, tensor<1x1x3x3xf32>) -> tensor<1x3x2x1xf32>
    %1 = "ttir.reshape"(%arg2) <{shape = [1 : i32, 1 : i32, 1 : i32, 1 : i32]}> : (tensor<1xf32>) -> tensor<1x1x1x1xf32>
    %2 = "ttir.conv2d"(%arg0, %arg1, %1) <{batch_dim = 0 : i64, channel_dim = 3 : i64, dilation = 1 : i32, groups = 1 : i32, height_dim = 1 : i64, padding = 0 : i32, stride = 1 : i32, width_dim = 2 : i64}> : (tensor<1x3x2x1xf32>, tensor<1x1x1x1xf32>, tensor<1x1x1x1xf32>) -> tensor<1x3x2x1xf32>
    %3 = "ttir.add"(%2, %0) : (tensor<1x3x2x1xf32>, tensor<1x3x2x1xf32>) -> tensor<1x3x2x1xf32>
    return %3 : tensor<1x3x2x1xf32>
  }
}
