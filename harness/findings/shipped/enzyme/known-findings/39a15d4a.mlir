// tilefuzz repro, format 1
// signature: wrong-values in enzyme-hlo/convert_convert_int
// target: enzyme
// build: enzyme-ad 0.0.16
// options: profile=ttnn-0.81
// arg0: -1
module {
  func.func public @main(%arg0: tensor<1xi32>) -> tensor<1xi64> {
    %0 = "stablehlo.convert"(%arg0) : (tensor<1xi32>) -> tensor<1xi64>
    %1 = "stablehlo.convert"(%0) : (tensor<1xi64>) -> tensor<1xui32>
    %2 = "stablehlo.convert"(%1) : (tensor<1xui32>) -> tensor<1xi64>
    return %2 : tensor<1xi64>
  }
}
