// tilefuzz repro, format 1
// signature: wrong-values in ttir-to-ttnn [compare+wrap ui8]
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 7
// arg1: 2
// arg2: 0
module {
  func.func @main(%arg0: tensor<1xui8>, %arg1: tensor<1xui8>, %arg2: tensor<1xui8>) -> tensor<1xf32> {
    %0 = "ttir.logical_left_shift"(%arg1, %arg0) : (tensor<1xui8>, tensor<1xui8>) -> tensor<1xui8>
    %1 = "ttir.eq"(%0, %arg2) : (tensor<1xui8>, tensor<1xui8>) -> tensor<1xf32>
    return %1 : tensor<1xf32>
  }
}
