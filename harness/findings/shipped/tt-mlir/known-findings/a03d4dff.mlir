// tilefuzz repro, format 1
// signature: wrong-values in convert-stablehlo-to-ttir [stablehlo pad
// signature: ui32]
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 0
module {
  func.func public @main(%arg0: tensor<1xui32>) -> tensor<2xui32> {
    %0 = "stablehlo.constant"() {value = dense<4294967294> : tensor<ui32>} : () -> tensor<ui32>
    %1 = "stablehlo.pad"(%arg0, %0) {edge_padding_high = array<i64: 0>, edge_padding_low = array<i64: 1>, interior_padding = array<i64: 0>} : (tensor<1xui32>, tensor<ui32>) -> tensor<2xui32>
    return %1 : tensor<2xui32>
  }
}
