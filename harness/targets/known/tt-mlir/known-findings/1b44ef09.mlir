// tilefuzz repro, format 1
// signature: wrong-values in ttir-to-ttnn [clamp*]
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 0.0
module {
  func.func @main(%arg0: tensor<1xf32>) -> tensor<1xf32> {
    %0 = "ttir.clamp_scalar"(%arg0) <{max = 1.000000e+00 : f32, min = 0.000000e+00 : f32}> : (tensor<1xf32>) -> tensor<1xf32>
    %1 = "ttir.clamp_scalar"(%0) <{max = 4.000000e+00 : f32, min = 2.000000e+00 : f32}> : (tensor<1xf32>) -> tensor<1xf32>
    return %1 : tensor<1xf32>
  }
}
