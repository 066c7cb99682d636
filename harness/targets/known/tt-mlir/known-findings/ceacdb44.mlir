// tilefuzz repro, format 1
// signature: wrong-values in stablehlo-to-ttir [transposing-broadcast]
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81 spelling=4194304
// arg0: 0.0*2 -4.0 0.0
module {
  func.func @main(%arg0: tensor<1x2x2xf32>) -> tensor<2x2x2xf32> {
    %0 = "ttir.repeat"(%arg0) <{repeat_dimensions = array<i64: 2, 1, 1>}> : (tensor<1x2x2xf32>) -> tensor<2x2x2xf32>
    return %0 : tensor<2x2x2xf32>
  }
}
