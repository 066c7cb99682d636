// tilefuzz repro, format 1
// signature: wrong-values in while-loop-trip-count-annotator [stablehlo
// signature: while ui32]
// target: xla
// build: jaxlib 0.10.2
// options: profile=ttnn-0.81
// arg0: 1.0*128
module {
  func.func public @main(%arg0: tensor<2x16x4xf32>) -> tensor<2x16x4xf32> {
    %0 = "stablehlo.constant"() {value = dense<2> : tensor<ui32>} : () -> tensor<ui32>
    %1:2 = "stablehlo.while"(%0, %arg0) ({
    ^bb0(%in2: tensor<ui32>, %in3: tensor<2x16x4xf32>):
      %4 = "stablehlo.constant"() {value = dense<1> : tensor<ui32>} : () -> tensor<ui32>
      %5 = "stablehlo.compare"(%in2, %4) {comparison_direction = #stablehlo<comparison_direction GE>} : (tensor<ui32>, tensor<ui32>) -> tensor<i1>
      stablehlo.return %5 : tensor<i1>
    }, {
    ^bb0(%in6: tensor<ui32>, %in7: tensor<2x16x4xf32>):
      %8 = "chlo.atan"(%in7) : (tensor<2x16x4xf32>) -> tensor<2x16x4xf32>
      %9 = "stablehlo.constant"() {value = dense<1> : tensor<ui32>} : () -> tensor<ui32>
      %10 = "stablehlo.subtract"(%in6, %9) : (tensor<ui32>, tensor<ui32>) -> tensor<ui32>
      stablehlo.return %10, %8 : tensor<ui32>, tensor<2x16x4xf32>
    }) : (tensor<ui32>, tensor<2x16x4xf32>) -> (tensor<ui32>, tensor<2x16x4xf32>)
    return %1#1 : tensor<2x16x4xf32>
  }
}
