// tilefuzz repro, format 1
// signature: verifier-error in ttir-to-ttnn: 'ttir.rms_norm' op
// signature: normalized_shape has more dimensions than input tensor
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 0.0
module {
  func.func @main(%arg0: tensor<f32>) -> tensor<1xf32> {
    %0 = "ttir.reshape"(%arg0) <{shape = [1 : i32]}> : (tensor<f32>) -> tensor<1xf32>
    %1 = "ttir.rms_norm"(%0) <{epsilon = 1.000000e-05 : f32, normalized_shape = array<i64: 1>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (tensor<1xf32>) -> tensor<1xf32>
    return %1 : tensor<1xf32>
  }
}
