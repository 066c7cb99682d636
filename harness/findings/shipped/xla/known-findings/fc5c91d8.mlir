// tilefuzz repro, format 1
// signature: wrong-values in ynn-fusion [stablehlo divide+reduce ui8]
// target: xla
// build: jaxlib 0.10.2
// options: profile=ttnn-0.81
// arg0: 15*4096
// arg1: 0*4078 7 0 11 0*15
// arg2: 0
module {
  func.func public @main(%arg0: tensor<2x1024x2xui8>, %arg1: tensor<2x1024x2xui8>, %arg2: tensor<ui8>) -> tensor<1024x2xui8> {
    %0 = "stablehlo.divide"(%arg1, %arg0) : (tensor<2x1024x2xui8>, tensor<2x1024x2xui8>) -> tensor<2x1024x2xui8>
    %1 = "stablehlo.reduce"(%0, %arg2) ({
    ^bb0(%in2: tensor<ui8>, %in3: tensor<ui8>):
      %4 = "stablehlo.maximum"(%in2, %in3) : (tensor<ui8>, tensor<ui8>) -> tensor<ui8>
      stablehlo.return %4 : tensor<ui8>
    }) {dimensions = array<i64: 0>} : (tensor<2x1024x2xui8>, tensor<ui8>) -> tensor<1024x2xui8>
    return %1 : tensor<1024x2xui8>
  }
}
