// tilefuzz repro, format 1
// signature: wrong-shape-or-type in ttnn-workaround: declared-dtype [at
// signature: ttnn.max_pool2d_with_indices]
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 0.0*65538
// arg1: 0.0*32769
module {
  func.func public @main(%arg0: tensor<32769x2xf32>, %arg1: tensor<32769x1xf32>) -> tensor<32769x2xf32> {
    %0 = "stablehlo.constant"() {value = dense<0.000000e+00> : tensor<f32>} : () -> tensor<f32>
    %1 = "stablehlo.select_and_scatter"(%arg0, %arg1, %0) ({
    ^bb0(%in2: tensor<f32>, %in3: tensor<f32>):
      %4 = "stablehlo.compare"(%in2, %in3) {comparison_direction = #stablehlo<comparison_direction LE>} : (tensor<f32>, tensor<f32>) -> tensor<i1>
      stablehlo.return %4 : tensor<i1>
    }, {
    ^bb0(%in5: tensor<f32>, %in6: tensor<f32>):
      %7 = "stablehlo.add"(%in5, %in6) : (tensor<f32>, tensor<f32>) -> tensor<f32>
      stablehlo.return %7 : tensor<f32>
    }) {padding = dense<[[0, 0], [0, 0]]> : tensor<2x2xi64>, window_dimensions = array<i64: 1, 2>, window_strides = array<i64: 1, 1>} : (tensor<32769x2xf32>, tensor<32769x1xf32>, tensor<f32>) -> tensor<32769x2xf32>
    return %1 : tensor<32769x2xf32>
  }
}
