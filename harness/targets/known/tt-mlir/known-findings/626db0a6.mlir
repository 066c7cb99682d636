// tilefuzz repro, format 1
// signature: verifier-error in ttir-to-ttnn: 'ttir.rms_norm' op
// signature: normalized_shape dimensions must match trailing dimensions
// signature: of input tensor
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 0.0
// arg1: 0.0*2
// arg2: 0.0*2
module {
  func.func @main(%arg0: tensor<1xf32>, %arg1: tensor<2xf32>, %arg2: tensor<2xf32>) -> tensor<2xf32> {
    %0 = "ttir.broadcast"(%arg0) <{broadcast_dimensions = array<i64: 2>}> : (tensor<1xf32>) -> tensor<2xf32>
    %1 = "ttir.rms_norm"(%0, %arg1, %arg2) <{epsilon = 2.500000e-01 : f32, normalized_shape = array<i64: 2>, operandSegmentSizes = array<i32: 1, 1, 1>}> : (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
    return %1 : tensor<2xf32>
  }
}
