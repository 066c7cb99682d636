// tilefuzz repro, format 1
// signature: wrong-values in compiler [stablehlo convert* i16 i64 ui32]
// target: litert
// build: litert-converter 0.5.0, ai-edge-litert 2.4.1
// options: profile=ttnn-0.81
// arg0: -1
module {
  func.func public @main(%arg0: tensor<1xi16>) -> tensor<1xi64> {
    %0 = "stablehlo.convert"(%arg0) : (tensor<1xi16>) -> tensor<1xui32>
    %1 = "stablehlo.convert"(%0) : (tensor<1xui32>) -> tensor<1xi64>
    return %1 : tensor<1xi64>
  }
}
