// tilefuzz repro, format 1
// signature: wrong-values in ttir-to-ttnn [compare+reduce_or i1]
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 1*2
// arg1: 1*2
module {
  func.func @main(%arg0: tensor<2xi1>, %arg1: tensor<2xi1>) -> tensor<2xi1> {
    %0 = "ttir.reduce_or"(%arg0) <{dim_arg = [0 : i32], keep_dim = false}> : (tensor<2xi1>) -> tensor<i1>
    %1 = "ttir.eq"(%0, %arg1) : (tensor<i1>, tensor<2xi1>) -> tensor<2xi1>
    return %1 : tensor<2xi1>
  }
}
