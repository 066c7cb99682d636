// tilefuzz repro, format 1
// signature: precision in codegen [stablehlo log_plus_one f64]
// target: xla
// build: jaxlib 0.10.2
// options: profile=ttnn-0.81
// arg0: -0.4142
module {
  func.func public @main(%arg0: tensor<1xf64>) -> tensor<1xf64> {
    %0 = "stablehlo.log_plus_one"(%arg0) : (tensor<1xf64>) -> tensor<1xf64>
    return %0 : tensor<1xf64>
  }
}
