// tilefuzz repro, format 1
// signature: wrong-values in convert-ttir-to-ttnn [stablehlo
// signature: reduce_window base_dilations padding]
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: -1.1754944e-38*3
module {
  func.func public @main(%arg0: tensor<3x1xf32>) -> tensor<5x1xf32> {
    %0 = "stablehlo.constant"() {value = dense<0xFF800000> : tensor<f32>} : () -> tensor<f32>
    %1 = "stablehlo.reduce_window"(%arg0, %0) ({
    ^bb0(%in2: tensor<f32>, %in3: tensor<f32>):
      %4 = "stablehlo.maximum"(%in2, %in3) : (tensor<f32>, tensor<f32>) -> tensor<f32>
      stablehlo.return %4 : tensor<f32>
    }) {base_dilations = array<i64: 2, 1>, padding = dense<[[2, 0], [0, 0]]> : tensor<2x2xi64>, window_dilations = array<i64: 1, 1>, window_dimensions = array<i64: 3, 1>, window_strides = array<i64: 1, 1>} : (tensor<3x1xf32>, tensor<f32>) -> tensor<5x1xf32>
    return %1 : tensor<5x1xf32>
  }
}
