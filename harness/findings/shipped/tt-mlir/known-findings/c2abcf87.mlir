// tilefuzz repro, format 1
// signature: wrong-values in convert-stablehlo-to-ttir [stablehlo
// signature: reduce_window padding ui16]
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 2*32768
module {
  func.func public @main(%arg0: tensor<32768xui16>) -> tensor<32768xui16> {
    %0 = "stablehlo.constant"() {value = dense<0> : tensor<ui16>} : () -> tensor<ui16>
    %1 = "stablehlo.reduce_window"(%arg0, %0) ({
    ^bb0(%in2: tensor<ui16>, %in3: tensor<ui16>):
      %4 = "stablehlo.add"(%in2, %in3) : (tensor<ui16>, tensor<ui16>) -> tensor<ui16>
      stablehlo.return %4 : tensor<ui16>
    }) {base_dilations = array<i64: 1>, padding = dense<[[32767, 0]]> : tensor<1x2xi64>, window_dilations = array<i64: 1>, window_dimensions = array<i64: 32768>, window_strides = array<i64: 1>} : (tensor<32768xui16>, tensor<ui16>) -> tensor<32768xui16>
    return %1 : tensor<32768xui16>
  }
}
