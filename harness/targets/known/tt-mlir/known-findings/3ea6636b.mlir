// tilefuzz repro, format 1
// signature: wrong-values in ttir-to-ttnn [max_pool2d+pad]
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 0.0*14 5.0 0.0 4.0 6.0 -4.0 3.0 -4.0 -3.0 6.0 -0.0 3.0 5.0 6.0
// arg0: -2.0
module {
  func.func @main(%arg0: tensor<1x2x2x7xf32>) -> tensor<1x1x1x7xf32> {
    %0 = "ttir.pad"(%arg0) <{padding = array<i32: 0, 0, 1, 2, 0, 0, 0, 0>, value = 0xFF800000 : f32}> : (tensor<1x2x2x7xf32>) -> tensor<1x5x2x7xf32>
    %1 = "ttir.max_pool2d"(%0) <{ceil_mode = true, dilation = array<i32: 2, 1>, kernel = array<i32: 3, 2>, padding = array<i32: 0, 0, 0, 0>, stride = array<i32: 1, 1>}> : (tensor<1x5x2x7xf32>) -> tensor<1x1x1x7xf32>
    return %1 : tensor<1x1x1x7xf32>
  }
}
