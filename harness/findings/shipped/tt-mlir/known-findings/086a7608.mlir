// tilefuzz repro, format 1
// signature: wrong-values in ttnn-workaround/to-multiply-of-integers
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 240*2
// arg1: 0
module {
  func.func public @main(%arg0: tensor<2x1xui8>, %arg1: tensor<1xui8>) -> tensor<1xi1> {
    %0 = "stablehlo.constant"() {value = dense<1> : tensor<ui8>} : () -> tensor<ui8>
    %1 = "stablehlo.reduce"(%arg0, %0) ({
    ^bb0(%in2: tensor<ui8>, %in3: tensor<ui8>):
      %4 = "stablehlo.multiply"(%in2, %in3) : (tensor<ui8>, tensor<ui8>) -> tensor<ui8>
      stablehlo.return %4 : tensor<ui8>
    }) {dimensions = array<i64: 0>} : (tensor<2x1xui8>, tensor<ui8>) -> tensor<1xui8>
    %5 = "stablehlo.compare"(%1, %arg1) {comparison_direction = #stablehlo<comparison_direction EQ>} : (tensor<1xui8>, tensor<1xui8>) -> tensor<1xi1>
    return %5 : tensor<1xi1>
  }
}
