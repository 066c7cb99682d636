// tilefuzz repro, format 1
// signature: precision in compiler [stablehlo exponential_minus_one
// signature: f16]
// target: litert
// build: litert-converter 0.5.0, ai-edge-litert 2.4.1
// options: profile=ttnn-0.81
// arg0: -0.048339844
module {
  func.func public @main(%arg0: tensor<1xf16>) -> tensor<1xf16> {
    %0 = "stablehlo.exponential_minus_one"(%arg0) : (tensor<1xf16>) -> tensor<1xf16>
    return %0 : tensor<1xf16>
  }
}
