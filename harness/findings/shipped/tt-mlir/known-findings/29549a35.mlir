// tilefuzz repro, format 1
// signature: verifier-error in ttir-fusing: 'ttir.relu6' op result
// signature: shape N doesn't match expected shape after broadcasting N
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 0.0
module {
  func.func public @main(%arg0: tensor<1xf32>) -> tensor<2xf32> {
    %0 = "stablehlo.constant"() {value = dense<6.000000e+00> : tensor<2xf32>} : () -> tensor<2xf32>
    %1 = "stablehlo.constant"() {value = dense<0.000000e+00> : tensor<1xf32>} : () -> tensor<1xf32>
    %2 = "stablehlo.maximum"(%arg0, %1) : (tensor<1xf32>, tensor<1xf32>) -> tensor<1xf32>
    %3 = "stablehlo.broadcast_in_dim"(%2) {broadcast_dimensions = array<i64: 0>} : (tensor<1xf32>) -> tensor<2xf32>
    %4 = "stablehlo.minimum"(%3, %0) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
    return %4 : tensor<2xf32>
  }
}
