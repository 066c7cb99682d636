// tilefuzz repro, format 1
// signature: wrong-values in convert-stablehlo-to-ttir [stablehlo
// signature: shift_right_arithmetic ui16]
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 65535
// arg1: 1
module {
  func.func public @main(%arg0: tensor<1xui16>, %arg1: tensor<1xui16>) -> tensor<1xui16> {
    %0 = "stablehlo.shift_right_arithmetic"(%arg0, %arg1) : (tensor<1xui16>, tensor<1xui16>) -> tensor<1xui16>
    return %0 : tensor<1xui16>
  }
}
