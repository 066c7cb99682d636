// tilefuzz repro, format 1
// signature: verifier-error in ttir-to-ttnn: 'ttir.slice_static' op
// signature: Output tensor must have the same element type as the input
// signature: tensor
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 0.0*4
// arg1: 0.0*4
// arg2: 0.0*4
module {
  func.func @main(%arg0: tensor<2x2xbf16>, %arg1: tensor<2x2xbf16>, %arg2: tensor<2x2xf32>) -> (tensor<2x2xbf16>, tensor<2x2xbf16>) {
    %0 = "ttir.matmul"(%arg0, %arg2) <{transpose_a = false, transpose_b = true}> : (tensor<2x2xbf16>, tensor<2x2xf32>) -> tensor<2x2xbf16>
    %1 = "ttir.matmul"(%arg0, %arg1) <{transpose_a = false, transpose_b = true}> : (tensor<2x2xbf16>, tensor<2x2xbf16>) -> tensor<2x2xbf16>
    return %0, %1 : tensor<2x2xbf16>, tensor<2x2xbf16>
  }
}
