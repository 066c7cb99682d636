// tilefuzz repro, format 1
// signature: wrong-values in codegen [stablehlo maximum complex<f64>]
// target: xla
// build: jaxlib 0.10.2
// options: profile=ttnn-0.81
// arg0: 2.0*2
// arg1: 2.0 0.0
module {
  func.func public @main(%arg0: tensor<1xcomplex<f64>>, %arg1: tensor<1xcomplex<f64>>) -> tensor<1xcomplex<f64>> {
    %0 = "stablehlo.maximum"(%arg1, %arg0) : (tensor<1xcomplex<f64>>, tensor<1xcomplex<f64>>) -> tensor<1xcomplex<f64>>
    return %0 : tensor<1xcomplex<f64>>
  }
}
