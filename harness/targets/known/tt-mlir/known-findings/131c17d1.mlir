// tilefuzz repro, format 1
// signature: verifier-error in stablehlo-to-ttir: 'ttir.broadcast' op
// signature: Input tensor shape N is not broadcastable to output shape
// signature: N
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81 spelling=4194304
// arg0: 0.0*6
module {
  func.func @main(%arg0: tensor<2x1x1x3x1x1xf32>) -> tensor<2x1x2x3x1x1xf32> {
    %0 = "ttir.broadcast"(%arg0) <{broadcast_dimensions = array<i64: 1, 1, 2, 1, 1, 1>}> : (tensor<2x1x1x3x1x1xf32>) -> tensor<2x1x2x3x1x1xf32>
    return %0 : tensor<2x1x2x3x1x1xf32>
  }
}
