// tilefuzz repro, format 1
// signature: compiler-crash in stablehlo-to-ttir: Segmentation fault
// signature: [avg_pool2d bf16 narrow-steps]
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81 spelling=8
// arg0: 0.0
module {
  func.func @main(%arg0: tensor<1x1x1x1xbf16>) -> tensor<1x1x1x1xbf16> {
    %0 = "ttir.avg_pool2d"(%arg0) <{ceil_mode = false, count_include_pad = false, dilation = array<i32: 1, 1>, kernel = array<i32: 1, 1>, padding = 0 : i32, stride = array<i32: 2, 3>}> : (tensor<1x1x1x1xbf16>) -> tensor<1x1x1x1xbf16>
    return %0 : tensor<1x1x1x1xbf16>
  }
}
