// tilefuzz repro, format 1
// signature: wrong-values in compiler [stablehlo broadcast_in_dim
// signature: rank>4]
// target: litert
// build: litert-converter 0.5.0, ai-edge-litert 2.4.1
// options: profile=ttnn-0.81
// arg0: 0.0*6 -1.0 -0.0
module {
  func.func public @main(%arg0: tensor<2x2x2x1xf32>) -> tensor<1x2x2x2x2xf32> {
    %0 = "stablehlo.broadcast_in_dim"(%arg0) {broadcast_dimensions = array<i64: 4, 2, 1, 0>} : (tensor<2x2x2x1xf32>) -> tensor<1x2x2x2x2xf32>
    return %0 : tensor<1x2x2x2x2xf32>
  }
}
