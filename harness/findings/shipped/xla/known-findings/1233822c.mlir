// tilefuzz repro, format 1
// signature: wrong-values in ynn-fusion [stablehlo maximum+reduce+wrap
// signature: ui8]
// target: xla
// build: jaxlib 0.10.2
// options: profile=ttnn-0.81
// arg0: 100*4096
// arg1: 3*4096
// arg2: 0*4096
module {
  func.func public @main(%arg0: tensor<8x512xui8>, %arg1: tensor<8x512xui8>, %arg2: tensor<8x512xui8>) -> tensor<512xui8> {
    %0 = "stablehlo.multiply"(%arg0, %arg1) : (tensor<8x512xui8>, tensor<8x512xui8>) -> tensor<8x512xui8>
    %1 = "stablehlo.maximum"(%arg2, %0) : (tensor<8x512xui8>, tensor<8x512xui8>) -> tensor<8x512xui8>
    %2 = "stablehlo.constant"() {value = dense<255> : tensor<ui8>} : () -> tensor<ui8>
    %3 = "stablehlo.reduce"(%1, %2) ({
    ^bb0(%in4: tensor<ui8>, %in5: tensor<ui8>):
      %6 = "stablehlo.minimum"(%in4, %in5) : (tensor<ui8>, tensor<ui8>) -> tensor<ui8>
      stablehlo.return %6 : tensor<ui8>
    }) {dimensions = array<i64: 0>} : (tensor<8x512xui8>, tensor<ui8>) -> tensor<512xui8>
    return %3 : tensor<512xui8>
  }
}
