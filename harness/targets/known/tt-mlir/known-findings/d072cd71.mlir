// tilefuzz repro, format 1
// signature: verifier-error in ttir-to-ttnn: 'ttir.concat' op Output
// signature: tensor dimension N does not match the sum of input tensor
// signature: dimensions: N vs. N.
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 0.0*4
// arg1: 0.0*2
// arg2: 0.0*4
module {
  func.func @main(%arg0: tensor<2x2xf32>, %arg1: tensor<2x1xf32>, %arg2: tensor<2x2xf32>) -> (tensor<2x2xf32>, tensor<2x2xf32>) {
    %0 = "ttir.linear"(%arg2, %arg0, %arg1) <{transpose_a = false, transpose_b = true}> : (tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x1xf32>) -> tensor<2x2xf32>
    %1 = "ttir.linear"(%arg2, %arg0, %arg1) <{transpose_a = false, transpose_b = false}> : (tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x1xf32>) -> tensor<2x2xf32>
    return %0, %1 : tensor<2x2xf32>, tensor<2x2xf32>
  }
}
