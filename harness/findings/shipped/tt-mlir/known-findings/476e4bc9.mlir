// tilefuzz repro, format 1
// signature: wrong-values in ttir-to-ttir-decomposition/avg_pool2d
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
module {
  func.func public @main() -> tensor<3x3xbf16> {
    %0 = "stablehlo.constant"() {value = dense<1.015625e+00> : tensor<2x2xbf16>} : () -> tensor<2x2xbf16>
    %1 = "stablehlo.constant"() {value = dense<0.000000e+00> : tensor<bf16>} : () -> tensor<bf16>
    %2 = "stablehlo.reduce_window"(%0, %1) ({
    ^bb0(%in3: tensor<bf16>, %in4: tensor<bf16>):
      %5 = "stablehlo.add"(%in3, %in4) : (tensor<bf16>, tensor<bf16>) -> tensor<bf16>
      stablehlo.return %5 : tensor<bf16>
    }) {base_dilations = array<i64: 1, 1>, padding = dense<[[1, 1], [1, 1]]> : tensor<2x2xi64>, window_dilations = array<i64: 1, 1>, window_dimensions = array<i64: 2, 2>, window_strides = array<i64: 1, 1>} : (tensor<2x2xbf16>, tensor<bf16>) -> tensor<3x3xbf16>
    return %2 : tensor<3x3xbf16>
  }
}
