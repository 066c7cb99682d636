// tilefuzz repro, format 1
// signature: wrong-values in simplify-while-loops [stablehlo while i32]
// target: xla
// build: jaxlib 0.10.2
// options: profile=ttnn-0.81
// arg0: 0.0
// arg1: 0.0
module {
  func.func public @main(%arg0: tensor<1x1x1xf32>, %arg1: tensor<1x1x1xf32>) -> tensor<i32> {
    %0 = "stablehlo.constant"() {value = dense<-2147483639> : tensor<i32>} : () -> tensor<i32>
    %1 = "stablehlo.constant"() {value = dense<-2147483641> : tensor<i32>} : () -> tensor<i32>
    %2:2 = "stablehlo.while"(%arg1, %1) ({
    ^bb0(%in3: tensor<1x1x1xf32>, %in4: tensor<i32>):
      %5 = "stablehlo.compare"(%in4, %0) {comparison_direction = #stablehlo<comparison_direction LT>} : (tensor<i32>, tensor<i32>) -> tensor<i1>
      stablehlo.return %5 : tensor<i1>
    }, {
    ^bb0(%in6: tensor<1x1x1xf32>, %in7: tensor<i32>):
      %8 = "stablehlo.constant"() {value = dense<3> : tensor<i32>} : () -> tensor<i32>
      %9 = "stablehlo.add"(%8, %in7) : (tensor<i32>, tensor<i32>) -> tensor<i32>
      stablehlo.return %arg0, %9 : tensor<1x1x1xf32>, tensor<i32>
    }) : (tensor<1x1x1xf32>, tensor<i32>) -> (tensor<1x1x1xf32>, tensor<i32>)
    return %2#1 : tensor<i32>
  }
}
