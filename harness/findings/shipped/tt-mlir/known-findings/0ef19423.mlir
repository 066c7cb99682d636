// tilefuzz repro, format 3
// signature: compiler-hang in ttnn-greedy-memory-layout-propagation: no
// signature: answer within the time limit
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81 optimization_level=2
module {
  func.func @main(%arg0: tensor<2x256x2x2xf32>, %arg1: tensor<320x1x3x3xf32>, %arg2: tensor<1x1x1x320xf32>, %arg3: tensor<1x1x1x320xf32>, %arg4: tensor<1x1x1x320xf32>, %arg5: tensor<1x1x1x320xf32>, %arg6: tensor<1x1x1x320xf32> {ttcore.argument_type = #ttcore.argument_type<constant>}) -> tensor<2x86x1x320xf32> {
    %0 = "ttir.conv2d"(%arg0, %arg1, %arg2) <{batch_dim = 0 : i64, channel_dim = 3 : i64, dilation = array<i32: 1, 1>, groups = 2 : i32, height_dim = 1 : i64, padding = array<i32: 1, 1, 1, 0>, stride = array<i32: 3, 1>, width_dim = 2 : i64}> : (tensor<2x256x2x2xf32>, tensor<320x1x3x3xf32>, tensor<1x1x1x320xf32>) -> tensor<2x86x1x320xf32>
    %1 = "ttir.batch_norm_inference"(%0, %arg3, %arg4, %arg5, %arg6) <{dimension = 3 : i32, epsilon = 1.000000e-06 : f32}> : (tensor<2x86x1x320xf32>, tensor<1x1x1x320xf32>, tensor<1x1x1x320xf32>, tensor<1x1x1x320xf32>, tensor<1x1x1x320xf32>) -> tensor<2x86x1x320xf32>
    return %1 : tensor<2x86x1x320xf32>
  }
}
