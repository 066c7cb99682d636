// tilefuzz repro, format 1
// signature: verifier-error in
// signature: enzyme-hlo/greedy_while_loop_batch_fission:
// signature: 'stablehlo.divide' op requires compatible types for all
// signature: operands and results
// target: enzyme
// build: enzyme-ad 0.0.16
// options: profile=ttnn-0.81
// arg0: 0.0
// arg1: 0.0
module {
  func.func public @main(%arg0: tensor<1x1x1x1xf32>, %arg1: tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32> {
    %0 = "stablehlo.constant"() {value = dense<0> : tensor<ui32>} : () -> tensor<ui32>
    %1 = "stablehlo.constant"() {value = dense<9> : tensor<ui32>} : () -> tensor<ui32>
    %2:3 = "stablehlo.while"(%arg0, %arg1, %0) ({
    ^bb0(%in3: tensor<1x1x1x1xf32>, %in4: tensor<1x1x1x1xf32>, %in5: tensor<ui32>):
      %6 = "stablehlo.constant"() {value = dense<9> : tensor<ui32>} : () -> tensor<ui32>
      %7 = "stablehlo.compare"(%in5, %6) {comparison_direction = #stablehlo<comparison_direction LT>} : (tensor<ui32>, tensor<ui32>) -> tensor<i1>
      stablehlo.return %7 : tensor<i1>
    }, {
    ^bb0(%in8: tensor<1x1x1x1xf32>, %in9: tensor<1x1x1x1xf32>, %in10: tensor<ui32>):
      %11 = "stablehlo.constant"() {value = dense<1.000000e+00> : tensor<1x1x1x1xf32>} : () -> tensor<1x1x1x1xf32>
      %12 = "stablehlo.constant"() {value = dense<2> : tensor<ui32>} : () -> tensor<ui32>
      %13 = "stablehlo.add"(%in10, %12) : (tensor<ui32>, tensor<ui32>) -> tensor<ui32>
      stablehlo.return %in9, %11, %13 : tensor<1x1x1x1xf32>, tensor<1x1x1x1xf32>, tensor<ui32>
    }) : (tensor<1x1x1x1xf32>, tensor<1x1x1x1xf32>, tensor<ui32>) -> (tensor<1x1x1x1xf32>, tensor<1x1x1x1xf32>, tensor<ui32>)
    return %2#0 : tensor<1x1x1x1xf32>
  }
}
