// tilefuzz repro, format 1
// signature: wrong-values in compiler [stablehlo asinh]
// target: litert
// build: litert-converter 0.5.0, ai-edge-litert 2.4.1
// options: profile=ttnn-0.81
// arg0: -3.4028235e+38
module {
  func.func public @main(%arg0: tensor<1xf32>) -> tensor<1xf32> {
    %0 = "chlo.asinh"(%arg0) : (tensor<1xf32>) -> tensor<1xf32>
    return %0 : tensor<1xf32>
  }
}
