// tilefuzz repro, format 1
// signature: wrong-values in ynn-fusion [stablehlo dot_general+reduce]
// target: xla
// build: jaxlib 0.10.2
// options: profile=ttnn-0.81
// arg0: 1.0*9
// arg1: 0.0*98306 3.0
module {
  func.func public @main(%arg0: tensor<3x3xf32>, %arg1: tensor<32769x3xf32>) -> tensor<32769xf32> {
    %0 = "stablehlo.dot_general"(%arg0, %arg1) {dot_dimension_numbers = #stablehlo.dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [1]>} : (tensor<3x3xf32>, tensor<32769x3xf32>) -> tensor<3x32769xf32>
    %1 = "stablehlo.constant"() {value = dense<0.000000e+00> : tensor<f32>} : () -> tensor<f32>
    %2 = "stablehlo.reduce"(%0, %1) ({
    ^bb0(%in3: tensor<f32>, %in4: tensor<f32>):
      %5 = "stablehlo.add"(%in3, %in4) : (tensor<f32>, tensor<f32>) -> tensor<f32>
      stablehlo.return %5 : tensor<f32>
    }) {dimensions = array<i64: 0>} : (tensor<3x32769xf32>, tensor<f32>) -> tensor<32769xf32>
    return %2 : tensor<32769xf32>
  }
}
