// tilefuzz repro, format 1
// signature: wrong-values in bfp8-weights
// target: builtin
// options: profile=ttnn-0.81 bfp8_weights=True
// arg0: 1*4
// arg1: 1.0*2
module {
  func.func @main(%arg0: tensor<2x2xi32>, %arg1: tensor<1x2xf32>) -> tensor<1x2xf32> {
    %0 = "ttir.eq"(%arg0, %arg0) : (tensor<2x2xi32>, tensor<2x2xi32>) -> tensor<2x2xf32>
    %1 = "ttir.exp"(%0) : (tensor<2x2xf32>) -> tensor<2x2xf32>
    %2 = "ttir.matmul"(%arg1, %1) <{transpose_a = false, transpose_b = false}> : (tensor<1x2xf32>, tensor<2x2xf32>) -> tensor<1x2xf32>
    return %2 : tensor<1x2xf32>
  }
}
