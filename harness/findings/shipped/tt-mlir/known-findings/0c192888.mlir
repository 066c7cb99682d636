// tilefuzz repro, format 1
// signature: verifier-error in ttir-fusing: 'ttir.subtract' op result
// signature: shape N doesn't match expected shape after broadcasting N
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 0.0*31
module {
  func.func public @main(%arg0: tensor<1x31xf32>) -> tensor<31x31xf32> {
    %0 = "stablehlo.constant"() {value = dense<0.000000e+00> : tensor<f32>} : () -> tensor<f32>
    %1 = "stablehlo.reduce"(%arg0, %0) ({
    ^bb0(%in2: tensor<f32>, %in3: tensor<f32>):
      %4 = "stablehlo.add"(%in2, %in3) : (tensor<f32>, tensor<f32>) -> tensor<f32>
      stablehlo.return %4 : tensor<f32>
    }) {dimensions = array<i64: 1>} : (tensor<1x31xf32>, tensor<f32>) -> tensor<1xf32>
    %5 = "stablehlo.broadcast_in_dim"(%1) {broadcast_dimensions = array<i64: 0>} : (tensor<1xf32>) -> tensor<1x1xf32>
    %6 = "stablehlo.constant"() {value = dense<3.100000e+01> : tensor<31x1xf32>} : () -> tensor<31x1xf32>
    %7 = "stablehlo.broadcast_in_dim"(%5) {broadcast_dimensions = array<i64: 0, 1>} : (tensor<1x1xf32>) -> tensor<31x1xf32>
    %8 = "stablehlo.divide"(%7, %6) : (tensor<31x1xf32>, tensor<31x1xf32>) -> tensor<31x1xf32>
    %9 = "stablehlo.broadcast_in_dim"(%8) {broadcast_dimensions = array<i64: 0, 1>} : (tensor<31x1xf32>) -> tensor<31x31xf32>
    %10 = "stablehlo.broadcast_in_dim"(%arg0) {broadcast_dimensions = array<i64: 0, 1>} : (tensor<1x31xf32>) -> tensor<31x31xf32>
    %11 = "stablehlo.subtract"(%10, %9) : (tensor<31x31xf32>, tensor<31x31xf32>) -> tensor<31x31xf32>
    return %11 : tensor<31x31xf32>
  }
}
