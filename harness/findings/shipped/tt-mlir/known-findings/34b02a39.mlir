// tilefuzz repro, format 1
// signature: verifier-error in ttnn-memory-management: 'ttnn.reshape'
// signature: op Input tensor number of elements N and output tensor
// signature: number of elements N must be the same
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 0.0*2
// arg1: 0.0
module {
  func.func public @main(%arg0: tensor<2x1xf32>, %arg1: tensor<f32>) -> tensor<2x64xf32> {
    %0 = "stablehlo.pad"(%arg0, %arg1) {edge_padding_high = array<i64: 0, -1>, edge_padding_low = array<i64: 0, 64>, interior_padding = array<i64: 0, 1>} : (tensor<2x1xf32>, tensor<f32>) -> tensor<2x64xf32>
    return %0 : tensor<2x64xf32>
  }
}
