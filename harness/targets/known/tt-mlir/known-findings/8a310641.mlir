// tilefuzz repro, format 1
// signature: wrong-values in ttir-to-ttnn [div+sum ui32]
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 2*2
// arg1: 3
module {
  func.func @main(%arg0: tensor<2xui32>, %arg1: tensor<1xui32>) -> tensor<ui32> {
    %0 = "ttir.div"(%arg0, %arg1) : (tensor<2xui32>, tensor<1xui32>) -> tensor<2xui32>
    %1 = "ttir.sum"(%0) <{dim_arg = [0 : i32], keep_dim = false}> : (tensor<2xui32>) -> tensor<ui32>
    return %1 : tensor<ui32>
  }
}
