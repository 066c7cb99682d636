// tilefuzz repro, format 1
// signature: verifier-error in stablehlo-to-ttir: 'ttir.broadcast' op
// signature: Input tensor shape N index N does not broadcast to output
// signature: N using broadcast value N
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81 spelling=4194304
// arg0: 0.0*2
module {
  func.func @main(%arg0: tensor<1x2x1x1xf32>) -> tensor<1x2x1x2xf32> {
    %0 = "ttir.broadcast"(%arg0) <{broadcast_dimensions = array<i64: 1, 1, 1, 2>}> : (tensor<1x2x1x1xf32>) -> tensor<1x2x1x2xf32>
    return %0 : tensor<1x2x1x2xf32>
  }
}
