// tilefuzz repro, format 1
// signature: wrong-values in stablehlo-to-ttir [constant+rms_norm f16 narrow-steps]
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81 spelling=8
module {
  func.func @main() -> tensor<2xf16> {
    %0 = "ttir.constant"() <{value = dense<300.0> : tensor<2xf16>}> : () -> tensor<2xf16>
    %1 = "ttir.rms_norm"(%0) <{epsilon = 2.500000e-01 : f32, normalized_shape = array<i64: 2>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (tensor<2xf16>) -> tensor<2xf16>
    return %1 : tensor<2xf16>
  }
}
