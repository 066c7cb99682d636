// tilefuzz repro, format 1
// signature: wrong-values in stablehlo-to-ttir [avg_pool2d+crop]
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 1.0*4
module {
  func.func @main(%arg0: tensor<1x2x2x1xf32>) -> tensor<1x2x3x1xf32> {
    %0 = "ttir.pad"(%arg0) <{padding = array<i32: 0, 0, 1, 0, 2, -1, 0, 0>, value = 0.000000e+00 : f32}> : (tensor<1x2x2x1xf32>) -> tensor<1x3x3x1xf32>
    %1 = "ttir.avg_pool2d"(%0) <{ceil_mode = false, count_include_pad = false, dilation = 1 : i32, divisor_override = 3 : i32, kernel = array<i32: 2, 3>, padding = array<i32: 0, 1, 0, 1>, stride = 1 : i32}> : (tensor<1x3x3x1xf32>) -> tensor<1x2x3x1xf32>
    return %1 : tensor<1x2x3x1xf32>
  }
}
