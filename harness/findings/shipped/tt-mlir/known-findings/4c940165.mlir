// tilefuzz repro, format 1
// signature: wrong-values in convert-stablehlo-to-ttir [stablehlo
// signature: broadcast_in_dim* rank>4]
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 0.0*13 6.0 0.0*2
module {
  func.func public @main(%arg0: tensor<2x2x1x2x2x1xf32>) -> tensor<2x1x2x2x1x2x2xf32> {
    %0 = "stablehlo.broadcast_in_dim"(%arg0) {broadcast_dimensions = array<i64: 5, 4, 3, 2, 1, 0>} : (tensor<2x2x1x2x2x1xf32>) -> tensor<2x2x2x1x2x2xf32>
    %1 = "stablehlo.broadcast_in_dim"(%0) {broadcast_dimensions = array<i64: 0, 2, 3, 4, 5, 6>} : (tensor<2x2x2x1x2x2xf32>) -> tensor<2x1x2x2x1x2x2xf32>
    return %1 : tensor<2x1x2x2x1x2x2xf32>
  }
}
