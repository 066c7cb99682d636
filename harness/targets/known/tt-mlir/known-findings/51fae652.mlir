// tilefuzz repro, format 1
// signature: verifier-error in ttir-to-ttnn: 'ttir.slice_static' op
// signature: Invalid begin index for dimension N. Expected value in
// signature: range N, got N. Input shape: N
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 0.0
module {
  func.func @main(%arg0: tensor<1xf32>) -> tensor<2xf32> {
    %0 = "ttir.pad"(%arg0) <{padding = array<i32: -2, 3>, value = -2.000000e+00 : f32}> : (tensor<1xf32>) -> tensor<2xf32>
    return %0 : tensor<2xf32>
  }
}
