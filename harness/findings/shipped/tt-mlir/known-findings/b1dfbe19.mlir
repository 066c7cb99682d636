// tilefuzz repro, format 1
// signature: verifier-error in ttnn-force-const-eval-to-system-memory:
// signature: operand #N does not dominate this use
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 0.0*3
// arg1: 0.0
module {
  func.func public @main(%arg0: tensor<3x1xf32> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg1: tensor<1x1xf32>) -> (tensor<1x3xf32>, tensor<3x1xf32>) {
    %0 = "stablehlo.iota"() {iota_dimension = 1 : i64} : () -> tensor<1x3xf32>
    %1 = "stablehlo.constant"() {value = dense<0.000000e+00> : tensor<f32>} : () -> tensor<f32>
    %2 = "stablehlo.select_and_scatter"(%arg0, %arg1, %1) ({
    ^bb0(%in3: tensor<f32>, %in4: tensor<f32>):
      %5 = "stablehlo.compare"(%in3, %in4) {comparison_direction = #stablehlo<comparison_direction GE>} : (tensor<f32>, tensor<f32>) -> tensor<i1>
      stablehlo.return %5 : tensor<i1>
    }, {
    ^bb0(%in6: tensor<f32>, %in7: tensor<f32>):
      %8 = "stablehlo.add"(%in6, %in7) : (tensor<f32>, tensor<f32>) -> tensor<f32>
      stablehlo.return %8 : tensor<f32>
    }) {padding = dense<[[0, 0], [0, 0]]> : tensor<2x2xi64>, window_dimensions = array<i64: 3, 1>, window_strides = array<i64: 1, 1>} : (tensor<3x1xf32>, tensor<1x1xf32>, tensor<f32>) -> tensor<3x1xf32>
    return %0, %2 : tensor<1x3xf32>, tensor<3x1xf32>
  }
}
