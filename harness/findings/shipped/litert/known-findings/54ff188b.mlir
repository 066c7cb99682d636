// tilefuzz repro, format 1
// signature: wrong-values in compiler [stablehlo subtract+transpose
// signature: rank>4]
// target: litert
// build: litert-converter 0.5.0, ai-edge-litert 2.4.1
// options: profile=ttnn-0.81
// arg0: 0.0*8
module {
  func.func public @main(%arg0: tensor<1x2x1x2x2xf32>) -> tensor<1x2x2x1x2xf32> {
    %0 = "stablehlo.constant"() {value = dense<2.000000e+00> : tensor<1x2x2x1x2xf32>} : () -> tensor<1x2x2x1x2xf32>
    %1 = "stablehlo.transpose"(%arg0) {permutation = array<i64: 2, 4, 3, 0, 1>} : (tensor<1x2x1x2x2xf32>) -> tensor<1x2x2x1x2xf32>
    %2 = "stablehlo.subtract"(%0, %1) : (tensor<1x2x2x1x2xf32>, tensor<1x2x2x1x2xf32>) -> tensor<1x2x2x1x2xf32>
    return %2 : tensor<1x2x2x1x2xf32>
  }
}
