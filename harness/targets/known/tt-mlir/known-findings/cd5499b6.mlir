// tilefuzz repro, format 1
// signature: wrong-values in ttir-to-ttnn [rms_norm*]
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 0.0*7 1.0 0.0
// arg1: 1.0*3
// arg2: 0.0*3
module {
  func.func @main(%arg0: tensor<3x3xf32>, %arg1: tensor<3xf32>, %arg2: tensor<3xf32>) -> tensor<3x3xf32> {
    %0 = "ttir.rms_norm"(%arg0) <{epsilon = 2.500000e-01 : f32, normalized_shape = array<i64: 3>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (tensor<3x3xf32>) -> tensor<3x3xf32>
    %1 = "ttir.rms_norm"(%0, %arg1, %arg2) <{epsilon = 1.000000e-06 : f32, normalized_shape = array<i64: 3>, operandSegmentSizes = array<i32: 1, 1, 1>}> : (tensor<3x3xf32>, tensor<3xf32>, tensor<3xf32>) -> tensor<3x3xf32>
    return %1 : tensor<3x3xf32>
  }
}
