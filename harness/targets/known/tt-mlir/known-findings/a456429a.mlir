// tilefuzz repro, format 1
// signature: verifier-error in ttir-to-ttnn: 'ttir.concat' op All input
// signature: tensors must have the same rank.
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 0.0*4
// arg1: 0.0
// arg2: 0.0*4
// arg3: 0.0*2
// arg4: 0.0*4
module {
  func.func @main(%arg0: tensor<2x2xf32>, %arg1: tensor<f32>, %arg2: tensor<2x2xf32>, %arg3: tensor<1x2xf32>, %arg4: tensor<2x2xf32>) -> (tensor<2x2xf32>, tensor<2x2xf32>) {
    %0 = "ttir.linear"(%arg4, %arg0, %arg1) <{transpose_a = false, transpose_b = false}> : (tensor<2x2xf32>, tensor<2x2xf32>, tensor<f32>) -> tensor<2x2xf32>
    %1 = "ttir.linear"(%arg4, %arg2, %arg3) <{transpose_a = false, transpose_b = false}> : (tensor<2x2xf32>, tensor<2x2xf32>, tensor<1x2xf32>) -> tensor<2x2xf32>
    return %0, %1 : tensor<2x2xf32>, tensor<2x2xf32>
  }
}
