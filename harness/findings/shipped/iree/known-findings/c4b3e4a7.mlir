// tilefuzz repro, format 1
// signature: verifier-error in iree-codegen-type-propagation:
// signature: 'linalg.vecmat' op expected type of bb argument #N ('i1')
// signature: to match element or self type of the corresponding operand
// signature: ('i
// target: iree
// build: iree-base-compiler 3.14.0
// options: profile=ttnn-0.81
// arg0: 0.0*4
// arg1: 0.0*4
// arg2: 0.0*2
module {
  func.func @main(%arg0: tensor<2x2xf32>, %arg1: tensor<2x2xf32>, %arg2: tensor<2xf32>) -> tensor<2xf32> {
    %0 = "ttir.reduce_and"(%arg0) <{dim_arg = [-2 : i32], keep_dim = false}> : (tensor<2x2xf32>) -> tensor<2xf32>
    %1 = "ttir.linear"(%0, %arg1, %arg2) <{transpose_a = false, transpose_b = false}> : (tensor<2xf32>, tensor<2x2xf32>, tensor<2xf32>) -> tensor<2xf32>
    return %1 : tensor<2xf32>
  }
}
