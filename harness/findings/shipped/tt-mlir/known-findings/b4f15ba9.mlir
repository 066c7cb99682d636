// tilefuzz repro, format 1
// signature: verifier-error in ttcore-optimization-barrier-fold:
// signature: 'ttnn.copy' op Source and destination tensor types must
// signature: match, but got TYPE and TYPE
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81 optimization_level=1
// options: flag.enable_trace=true
// arg0: 0.0
module {
  func.func public @main(%arg0: tensor<f32>) -> tensor<f32> {
    %0 = "stablehlo.constant"() {value = dense<1.200000e+01> : tensor<f32>} : () -> tensor<f32>
    %1 = "stablehlo.add"(%0, %arg0) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    %2 = "stablehlo.constant"() {value = dense<1.000000e+00> : tensor<f32>} : () -> tensor<f32>
    %3:2 = "stablehlo.optimization_barrier"(%1, %2) : (tensor<f32>, tensor<f32>) -> (tensor<f32>, tensor<f32>)
    return %3#0 : tensor<f32>
  }
}
