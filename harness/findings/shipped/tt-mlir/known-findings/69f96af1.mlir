// tilefuzz repro, format 1
// signature: wrong-values in ttir-element-type-normalization [stablehlo
// signature: while i1]
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 0
// arg1: -1.0
module {
  func.func public @main(%arg0: tensor<1xi1>, %arg1: tensor<1xf32>) -> tensor<f32> {
    %0 = "stablehlo.constant"() {value = dense<0.000000e+00> : tensor<f32>} : () -> tensor<f32>
    %1:2 = "stablehlo.while"(%0, %arg0) ({
    ^bb0(%in2: tensor<f32>, %in3: tensor<1xi1>):
      %4 = "stablehlo.constant"() {value = dense<1.000000e+00> : tensor<f32>} : () -> tensor<f32>
      %5 = "stablehlo.compare"(%in2, %4) {comparison_direction = #stablehlo<comparison_direction LE>} : (tensor<f32>, tensor<f32>) -> tensor<i1>
      %6 = "stablehlo.constant"() {value = dense<false> : tensor<i1>} : () -> tensor<i1>
      %7 = "stablehlo.reshape"(%in3) : (tensor<1xi1>) -> tensor<i1>
      %8 = "stablehlo.compare"(%7, %6) {comparison_direction = #stablehlo<comparison_direction GE>} : (tensor<i1>, tensor<i1>) -> tensor<i1>
      %9 = "stablehlo.and"(%8, %5) : (tensor<i1>, tensor<i1>) -> tensor<i1>
      stablehlo.return %9 : tensor<i1>
    }, {
    ^bb0(%in10: tensor<f32>, %in11: tensor<1xi1>):
      %12 = "stablehlo.convert"(%arg1) : (tensor<1xf32>) -> tensor<1xi1>
      %13 = "stablehlo.constant"() {value = dense<1.000000e+00> : tensor<f32>} : () -> tensor<f32>
      %14 = "stablehlo.add"(%in10, %13) : (tensor<f32>, tensor<f32>) -> tensor<f32>
      stablehlo.return %14, %12 : tensor<f32>, tensor<1xi1>
    }) : (tensor<f32>, tensor<1xi1>) -> (tensor<f32>, tensor<1xi1>)
    return %1#0 : tensor<f32>
  }
}
