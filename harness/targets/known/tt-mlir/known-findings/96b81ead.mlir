// tilefuzz repro, format 1
// signature: wrong-values in stablehlo-to-ttir [argmax i32 argmax-last]
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81 spelling=576460752303423488
// arg0: 0.0*2
module {
  func.func @main(%arg0: tensor<2xf32>) -> tensor<i32> {
    %0 = "ttir.argmax"(%arg0) <{dim_arg = [0 : i32], keep_dim = false}> : (tensor<2xf32>) -> tensor<i32>
    return %0 : tensor<i32>
  }
}
