// tilefuzz repro, format 1
// signature: wrong-values in ynn-fusion [stablehlo reduce+wrap ui8]
// target: xla
// build: jaxlib 0.10.2
// options: profile=ttnn-0.81
// arg0: 0*4096
// arg1: 1*4096
// arg2: 255
module {
  func.func public @main(%arg0: tensor<512x8xui8>, %arg1: tensor<512x8xui8>, %arg2: tensor<ui8>) -> tensor<512xui8> {
    %0 = "stablehlo.subtract"(%arg0, %arg1) : (tensor<512x8xui8>, tensor<512x8xui8>) -> tensor<512x8xui8>
    %1 = "stablehlo.reduce"(%0, %arg2) ({
    ^bb0(%in2: tensor<ui8>, %in3: tensor<ui8>):
      %4 = "stablehlo.minimum"(%in2, %in3) : (tensor<ui8>, tensor<ui8>) -> tensor<ui8>
      stablehlo.return %4 : tensor<ui8>
    }) {dimensions = array<i64: 1>} : (tensor<512x8xui8>, tensor<ui8>) -> tensor<512xui8>
    return %1 : tensor<512xui8>
  }
}
