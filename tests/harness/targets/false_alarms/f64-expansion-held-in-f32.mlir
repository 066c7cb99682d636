// tilefuzz repro, format 1
// signature: wrong-values in export [stablehlo acosh f64]
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 3.4028234663852886e+38
module {
  func.func public @main(%arg0: tensor<1xf64>) -> tensor<1xf64> {
    %0 = "chlo.acosh"(%arg0) : (tensor<1xf64>) -> tensor<1xf64>
    return %0 : tensor<1xf64>
  }
}
