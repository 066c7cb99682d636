// tilefuzz repro, format 1
// signature: wrong-values in stablehlo-to-ttir [crop+max_pool2d]
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: -0.0 1028.0 -0.0*2 0.0 -0.0*2 0.0 -0.0*2 0.0 -0.0*2 0.0 -0.0*2
// arg0: 0.0 -0.0*2 0.0 -0.0*4
module {
  func.func @main(%arg0: tensor<1x8x3x1xf32>) -> tensor<1x6x1x1xf32> {
    %0 = "ttir.pad"(%arg0) <{padding = array<i32: 0, 0, -1, -1, 0, -1, 0, 0>, value = 0xFF800000 : f32}> : (tensor<1x8x3x1xf32>) -> tensor<1x6x2x1xf32>
    %1 = "ttir.max_pool2d"(%0) <{ceil_mode = false, dilation = array<i32: 1, 1>, kernel = array<i32: 3, 2>, padding = array<i32: 1, 0, 1, 1>, stride = array<i32: 1, 3>}> : (tensor<1x6x2x1xf32>) -> tensor<1x6x1x1xf32>
    return %1 : tensor<1x6x1x1xf32>
  }
}
