// tilefuzz repro, format 1
// signature: verifier-error in ttir-to-ttnn: 'ttir.concat' op All input
// signature: tensors must have the same dimensions, except for
// signature: dimension N.
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 0.0*4
// arg1: 0.0*4
// arg2: 0.0*4
// arg3: 0.0*2
// arg4: 0.0*4
module {
  func.func @main(%arg0: tensor<2x2xf32>, %arg1: tensor<2x2xf32>, %arg2: tensor<2x2xf32>, %arg3: tensor<2xf32>, %arg4: tensor<2x2xf32>) -> (tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>) {
    %0 = "ttir.linear"(%arg0, %arg2, %arg3) <{transpose_a = false, transpose_b = false}> : (tensor<2x2xf32>, tensor<2x2xf32>, tensor<2xf32>) -> tensor<2x2xf32>
    %1 = "ttir.add"(%arg4, %arg3) : (tensor<2x2xf32>, tensor<2xf32>) -> tensor<2x2xf32>
    %2 = "ttir.full"() <{fill_value = 0.000000e+00 : f32, shape = array<i32: 1, 1>}> : () -> tensor<1x1xf32>
    %3 = "ttir.linear"(%arg0, %arg1, %2) <{transpose_a = false, transpose_b = false}> : (tensor<2x2xf32>, tensor<2x2xf32>, tensor<1x1xf32>) -> tensor<2x2xf32>
    return %3, %0, %1 : tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>
  }
}
