// tilefuzz repro, format 1
// signature: wrong-values in ttir-to-ttnn [prod i32]
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 54*6
module {
  func.func @main(%arg0: tensor<2x3xi32>) -> tensor<1x1xi32> {
    %0 = "ttir.prod"(%arg0) <{dim_arg = [1 : i32, 0 : i32], keep_dim = true}> : (tensor<2x3xi32>) -> tensor<1x1xi32>
    return %0 : tensor<1x1xi32>
  }
}
