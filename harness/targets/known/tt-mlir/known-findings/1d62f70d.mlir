// tilefuzz repro, format 1
// signature: verifier-error in ttir-to-ttnn: 'ttir.reshape' op Input
// signature: tensor number of elements N and output tensor number of
// signature: elements N must be the same
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 0.0*2
module {
  func.func @main(%arg0: tensor<1x2xf32>) -> tensor<2x2xf32> {
    %0 = "ttir.broadcast"(%arg0) <{broadcast_dimensions = array<i64: 2, 1>}> : (tensor<1x2xf32>) -> tensor<2x2xf32>
    %1 = "ttir.rms_norm"(%0) <{epsilon = 4.000000e+00 : f32, normalized_shape = array<i64: 2>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (tensor<2x2xf32>) -> tensor<2x2xf32>
    return %1 : tensor<2x2xf32>
  }
}
