// tilefuzz repro, format 1
// signature: wrong-values in
// signature: stablehlo-aggressive-simplification/dynamic_slice-of-integers
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 0.0*39 53.0
module {
  func.func public @main(%arg0: tensor<40xf32>) -> tensor<1xf32> {
    %0 = "stablehlo.constant"() {value = dense<255> : tensor<ui8>} : () -> tensor<ui8>
    %1 = "stablehlo.dynamic_slice"(%arg0, %0) {slice_sizes = array<i64: 1>} : (tensor<40xf32>, tensor<ui8>) -> tensor<1xf32>
    return %1 : tensor<1xf32>
  }
}
