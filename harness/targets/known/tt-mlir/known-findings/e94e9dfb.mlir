// tilefuzz repro, format 1
// signature: verifier-error in stablehlo-to-ttir: 'ttir.pool2d' op
// signature: padding attribute values must be >= N
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81 spelling=590295810358705651712
// arg0: 0.0*6
module {
  func.func @main(%arg0: tensor<1x2x3x1xf32>) -> tensor<1x2x1x1xf32> {
    %0 = "ttir.avg_pool2d"(%arg0) <{ceil_mode = false, count_include_pad = false, dilation = 1 : i32, kernel = array<i32: 2, 3>, padding = array<i32: 1, 1, 0, 1>, stride = array<i32: 1, 3>}> : (tensor<1x2x3x1xf32>) -> tensor<1x2x1x1xf32>
    return %0 : tensor<1x2x1x1xf32>
  }
}
