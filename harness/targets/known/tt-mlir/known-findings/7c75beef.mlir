// tilefuzz repro, format 1
// signature: wrong-values in ttir-to-ttnn [max_pool2d]
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: -2.0*4
module {
  func.func @main(%arg0: tensor<1x1x4x1xf32>) -> tensor<1x1x2x1xf32> {
    %0 = "ttir.max_pool2d"(%arg0) <{ceil_mode = true, dilation = array<i32: 1, 1>, kernel = array<i32: 1, 3>, padding = 0 : i32, stride = array<i32: 1, 3>}> : (tensor<1x1x4x1xf32>) -> tensor<1x1x2x1xf32>
    return %0 : tensor<1x1x2x1xf32>
  }
}
