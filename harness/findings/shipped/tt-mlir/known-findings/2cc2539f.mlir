// tilefuzz repro, format 1
// signature: wrong-values in convert-stablehlo-to-ttir [stablehlo
// signature: reduce_window window_strides i32]
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 1
module {
  func.func public @main(%arg0: tensor<1x1xi32>) -> tensor<1x1xi32> {
    %0 = "stablehlo.constant"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
    %1 = "stablehlo.reduce_window"(%arg0, %0) ({
    ^bb0(%in2: tensor<i32>, %in3: tensor<i32>):
      %4 = "stablehlo.add"(%in3, %in2) : (tensor<i32>, tensor<i32>) -> tensor<i32>
      stablehlo.return %4 : tensor<i32>
    }) {base_dilations = array<i64: 1, 1>, padding = dense<[[0, 0], [0, 0]]> : tensor<2x2xi64>, window_dilations = array<i64: 1, 1>, window_dimensions = array<i64: 1, 1>, window_strides = array<i64: 1, 3>} : (tensor<1x1xi32>, tensor<i32>) -> tensor<1x1xi32>
    return %1 : tensor<1x1xi32>
  }
}
