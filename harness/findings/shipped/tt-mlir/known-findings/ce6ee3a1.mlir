// tilefuzz repro, format 1
// signature: wrong-values in ttir-fusing/to-mean-of-integers
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 8*63
module {
  func.func public @main(%arg0: tensor<63xui8>) -> tensor<1xui8> {
    %0 = "stablehlo.constant"() {value = dense<0> : tensor<ui8>} : () -> tensor<ui8>
    %1 = "stablehlo.reduce"(%arg0, %0) ({
    ^bb0(%in2: tensor<ui8>, %in3: tensor<ui8>):
      %4 = "stablehlo.add"(%in2, %in3) : (tensor<ui8>, tensor<ui8>) -> tensor<ui8>
      stablehlo.return %4 : tensor<ui8>
    }) {dimensions = array<i64: 0>} : (tensor<63xui8>, tensor<ui8>) -> tensor<ui8>
    %5 = "stablehlo.reshape"(%1) : (tensor<ui8>) -> tensor<1xui8>
    %6 = "stablehlo.constant"() {value = dense<63> : tensor<1xui8>} : () -> tensor<1xui8>
    %7 = "stablehlo.divide"(%5, %6) : (tensor<1xui8>, tensor<1xui8>) -> tensor<1xui8>
    return %7 : tensor<1xui8>
  }
}
