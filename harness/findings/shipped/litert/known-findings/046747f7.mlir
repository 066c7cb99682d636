// tilefuzz repro, format 1
// signature: wrong-values in compiler [stablehlo
// signature: broadcast_in_dim+reshape+transpose rank>4]
// target: litert
// build: litert-converter 0.5.0, ai-edge-litert 2.4.1
// options: profile=ttnn-0.81
// arg0: 0.0 -0.0 0.0*3 1.0 0.0*2
module {
  func.func public @main(%arg0: tensor<2x1x2x2xf32>) -> tensor<2x2x2x2xf32> {
    %0 = "stablehlo.broadcast_in_dim"(%arg0) {broadcast_dimensions = array<i64: 0, 1, 3, 4>} : (tensor<2x1x2x2xf32>) -> tensor<2x1x2x2x2xf32>
    %1 = "stablehlo.reshape"(%0) : (tensor<2x1x2x2x2xf32>) -> tensor<2x2x2x2xf32>
    %2 = "stablehlo.transpose"(%1) {permutation = array<i64: 0, 1, 3, 2>} : (tensor<2x2x2x2xf32>) -> tensor<2x2x2x2xf32>
    return %2 : tensor<2x2x2x2xf32>
  }
}
