// tilefuzz repro, format 1
// signature: verifier-error in ttir-to-ttir-decomposition:
// signature: 'ttir.slice_static' op Mismatch in dimension N of the
// signature: output tensor: expected size N, but got N
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 0.0
module {
  func.func public @main(%arg0: tensor<1xf32>) -> tensor<2xf32> {
    %0 = "stablehlo.constant"() {value = dense<-1.677722e+07> : tensor<f32>} : () -> tensor<f32>
    %1 = "stablehlo.pad"(%arg0, %0) {edge_padding_high = array<i64: -2>, edge_padding_low = array<i64: 3>, interior_padding = array<i64: 0>} : (tensor<1xf32>, tensor<f32>) -> tensor<2xf32>
    return %1 : tensor<2xf32>
  }
}
