// tilefuzz repro, format 1
// signature: wrong-values in ttir-to-ttnn [sum ui32]
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 33554439
module {
  func.func @main(%arg0: tensor<1xui32>) -> tensor<1xui32> {
    %0 = "ttir.sum"(%arg0) <{dim_arg = [0 : i32], keep_dim = true}> : (tensor<1xui32>) -> tensor<1xui32>
    return %0 : tensor<1xui32>
  }
}
