// tilefuzz repro, format 1
// signature: verifier-error in
// signature: iree-dispatch-creation-fold-unit-extent-dims:
// signature: 'linalg.generic' op inferred PATH operand #N has shape's
// signature: dimension #N to be N, but found N
// target: iree
// build: iree-base-compiler 3.14.0
// options: profile=ttnn-0.81
// arg0: 0.0*8
module {
  func.func @main(%arg0: tensor<1x2x2x2xf32>) -> tensor<1x1x1x2xf32> {
    %0 = "ttir.max_pool2d"(%arg0) <{ceil_mode = false, dilation = 1 : i32, kernel = 2 : i32, padding = array<i32: 1, 1, 1, 1>, stride = 3 : i32}> : (tensor<1x2x2x2xf32>) -> tensor<1x1x1x2xf32>
    return %0 : tensor<1x1x1x2xf32>
  }
}
