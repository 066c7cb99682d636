// tilefuzz repro, format 1
// signature: verifier-error in ttnn-memory-management: Failed to run
// signature: TTIRToTTNNCommon pipeline
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// options: flag.experimental-enable-dram-space-saving-optimization=true
// arg0: 1.0*4
// arg1: 0.0*8
module {
  func.func public @main(%arg0: tensor<2x2x1xf32>, %arg1: tensor<2x2x2xf32>) -> tensor<8xf32> {
    %0 = "stablehlo.broadcast_in_dim"(%arg0) {broadcast_dimensions = array<i64: 0, 1, 2>} : (tensor<2x2x1xf32>) -> tensor<2x2x2xf32>
    %1 = "stablehlo.divide"(%arg1, %0) : (tensor<2x2x2xf32>, tensor<2x2x2xf32>) -> tensor<2x2x2xf32>
    %2 = "stablehlo.reshape"(%1) : (tensor<2x2x2xf32>) -> tensor<8xf32>
    return %2 : tensor<8xf32>
  }
}
