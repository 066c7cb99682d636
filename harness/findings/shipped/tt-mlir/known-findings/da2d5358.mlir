// tilefuzz repro, format 1
// signature: wrong-values in canonicalize/to_tensor_spec-of-integers
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81 optimization_level=1
// arg0: 2*8
module {
  func.func public @main(%arg0: tensor<2x2x2xui8>) -> tensor<2x2x2xui8> {
    %0 = "stablehlo.constant"() {value = dense<6> : tensor<2x2x2xui8>} : () -> tensor<2x2x2xui8>
    %1 = "stablehlo.constant"() {value = dense<3> : tensor<2x2x2xui8>} : () -> tensor<2x2x2xui8>
    %2 = "stablehlo.add"(%1, %arg0) : (tensor<2x2x2xui8>, tensor<2x2x2xui8>) -> tensor<2x2x2xui8>
    %3 = "stablehlo.constant"() {value = dense<0> : tensor<2x2x2xui8>} : () -> tensor<2x2x2xui8>
    %4 = "stablehlo.constant"() {value = dense<6> : tensor<2x2x2xui8>} : () -> tensor<2x2x2xui8>
    %5 = "stablehlo.clamp"(%3, %2, %4) : (tensor<2x2x2xui8>, tensor<2x2x2xui8>, tensor<2x2x2xui8>) -> tensor<2x2x2xui8>
    %6 = "stablehlo.divide"(%5, %0) : (tensor<2x2x2xui8>, tensor<2x2x2xui8>) -> tensor<2x2x2xui8>
    %7 = "stablehlo.multiply"(%6, %arg0) : (tensor<2x2x2xui8>, tensor<2x2x2xui8>) -> tensor<2x2x2xui8>
    return %7 : tensor<2x2x2xui8>
  }
}
