// tilefuzz repro, format 1
// signature: wrong-values in stablehlo-to-ttir [remainder-by-signs]
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81 spelling=1024
// arg0: 1.0
// arg1: -131.0
module {
  func.func @main(%arg0: tensor<1xf32>, %arg1: tensor<1xf32>) -> tensor<1xf32> {
    %0 = "ttir.remainder"(%arg0, %arg1) : (tensor<1xf32>, tensor<1xf32>) -> tensor<1xf32>
    return %0 : tensor<1xf32>
  }
}
