// tilefuzz repro, format 1
// signature: wrong-values in select_and_scatter_expander [stablehlo
// signature: select_and_scatter padding window_strides]
// target: xla
// build: jaxlib 0.10.2
// options: profile=ttnn-0.81
// arg0: -257.0*3 257.0 3.0 1.0 257.0 3.0 -257.0 3.0 -259.0 258.0 0.0*12
// arg1: 1.0*10
module {
  func.func public @main(%arg0: tensor<6x4xf32>, %arg1: tensor<2x5xf32>) -> tensor<6x4xf32> {
    %0 = "stablehlo.constant"() {value = dense<0.000000e+00> : tensor<f32>} : () -> tensor<f32>
    %1 = "stablehlo.select_and_scatter"(%arg0, %arg1, %0) ({
    ^bb0(%in2: tensor<f32>, %in3: tensor<f32>):
      %4 = "stablehlo.compare"(%in2, %in3) {comparison_direction = #stablehlo<comparison_direction GE>} : (tensor<f32>, tensor<f32>) -> tensor<i1>
      stablehlo.return %4 : tensor<i1>
    }, {
    ^bb0(%in5: tensor<f32>, %in6: tensor<f32>):
      %7 = "stablehlo.add"(%in5, %in6) : (tensor<f32>, tensor<f32>) -> tensor<f32>
      stablehlo.return %7 : tensor<f32>
    }) {padding = dense<[[1, 0], [1, 1]]> : tensor<2x2xi64>, window_dimensions = array<i64: 3, 2>, window_strides = array<i64: 3, 1>} : (tensor<6x4xf32>, tensor<2x5xf32>, tensor<f32>) -> tensor<6x4xf32>
    return %1 : tensor<6x4xf32>
  }
}
