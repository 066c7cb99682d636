// tilefuzz repro, format 1
// signature: verifier-error in ttir-fusing: 'ttir.relu' op result shape
// signature: N doesn't match expected shape after broadcasting N
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 0.0
module {
  func.func public @main(%arg0: tensor<1xf32>) -> tensor<2xf32> {
    %0 = "stablehlo.constant"() {value = dense<3.000000e+00> : tensor<1xf32>} : () -> tensor<1xf32>
    %1 = "stablehlo.add"(%0, %arg0) : (tensor<1xf32>, tensor<1xf32>) -> tensor<1xf32>
    %2 = "stablehlo.constant"() {value = dense<0.000000e+00> : tensor<2xf32>} : () -> tensor<2xf32>
    %3 = "stablehlo.broadcast_in_dim"(%1) {broadcast_dimensions = array<i64: 0>} : (tensor<1xf32>) -> tensor<2xf32>
    %4 = "stablehlo.maximum"(%2, %3) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
    %5 = "stablehlo.constant"() {value = dense<6.000000e+00> : tensor<2xf32>} : () -> tensor<2xf32>
    %6 = "stablehlo.minimum"(%4, %5) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
    %7 = "stablehlo.constant"() {value = dense<6.000000e+00> : tensor<2xf32>} : () -> tensor<2xf32>
    %8 = "stablehlo.divide"(%6, %7) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
    %9 = "stablehlo.constant"() {value = dense<0.000000e+00> : tensor<2xf32>} : () -> tensor<2xf32>
    %10 = "stablehlo.maximum"(%8, %9) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
    return %10 : tensor<2xf32>
  }
}
