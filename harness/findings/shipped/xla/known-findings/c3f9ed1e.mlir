// tilefuzz repro, format 1
// signature: wrong-values in ynn-fusion [stablehlo convert+reduce+wrap
// signature: ui8]
// target: xla
// build: jaxlib 0.10.2
// options: profile=ttnn-0.81
// arg0: 1*4096
// arg1: 0.0
module {
  func.func public @main(%arg0: tensor<32x128xui8>, %arg1: tensor<f32>) -> tensor<128xf32> {
    %0 = "stablehlo.negate"(%arg0) : (tensor<32x128xui8>) -> tensor<32x128xui8>
    %1 = "stablehlo.convert"(%0) : (tensor<32x128xui8>) -> tensor<32x128xf32>
    %2 = "stablehlo.reduce"(%1, %arg1) ({
    ^bb0(%in3: tensor<f32>, %in4: tensor<f32>):
      %5 = "stablehlo.maximum"(%in3, %in4) : (tensor<f32>, tensor<f32>) -> tensor<f32>
      stablehlo.return %5 : tensor<f32>
    }) {dimensions = array<i64: 0>} : (tensor<32x128xf32>, tensor<f32>) -> tensor<128xf32>
    return %2 : tensor<128xf32>
  }
}
