// tilefuzz repro, format 1
// signature: wrong-values in compiler [stablehlo log_plus_one+tanh]
// target: litert
// build: litert-converter 0.5.0, ai-edge-litert 2.4.1
// options: profile=ttnn-0.81
// arg0: 0.0007101744
module {
  func.func public @main(%arg0: tensor<1xf32>) -> tensor<1xf32> {
    %0 = "stablehlo.log_plus_one"(%arg0) : (tensor<1xf32>) -> tensor<1xf32>
    %1 = "stablehlo.tanh"(%0) : (tensor<1xf32>) -> tensor<1xf32>
    return %1 : tensor<1xf32>
  }
}
