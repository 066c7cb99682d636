// tilefuzz repro, format 1
// signature: wrong-values in convert-stablehlo-to-ttir [stablehlo
// signature: reduce_window-variadic padding]
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 0.0
// arg1: 0.0
module {
  func.func public @main(%arg0: tensor<1x1xf32>, %arg1: tensor<1x1xf32>) -> tensor<3x2xf32> {
    %0 = "stablehlo.constant"() {value = dense<0.000000e+00> : tensor<f32>} : () -> tensor<f32>
    %1 = "stablehlo.constant"() {value = dense<0xFF800000> : tensor<f32>} : () -> tensor<f32>
    %2:2 = "stablehlo.reduce_window"(%arg0, %arg1, %0, %1) ({
    ^bb0(%in3: tensor<f32>, %in4: tensor<f32>, %in5: tensor<f32>, %in6: tensor<f32>):
      %7 = "stablehlo.add"(%in3, %in5) : (tensor<f32>, tensor<f32>) -> tensor<f32>
      %8 = "stablehlo.maximum"(%in4, %in6) : (tensor<f32>, tensor<f32>) -> tensor<f32>
      stablehlo.return %7, %8 : tensor<f32>, tensor<f32>
    }) {base_dilations = array<i64: 1, 1>, padding = dense<[[0, 2], [1, 1]]> : tensor<2x2xi64>, window_dilations = array<i64: 1, 1>, window_dimensions = array<i64: 1, 2>, window_strides = array<i64: 1, 1>} : (tensor<1x1xf32>, tensor<1x1xf32>, tensor<f32>, tensor<f32>) -> (tensor<3x2xf32>, tensor<3x2xf32>)
    return %2#1 : tensor<3x2xf32>
  }
}
