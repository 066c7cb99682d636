// tilefuzz repro, format 1
// signature: wrong-values in simplify-while-loops [stablehlo
// signature: while-no-trip i32]
// target: xla
// build: jaxlib 0.10.2
// options: profile=ttnn-0.81
// arg0: 1.0
module {
  func.func public @main(%arg0: tensor<1xf32>) -> tensor<1xf32> {
    %0 = "stablehlo.constant"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
    %1:2 = "stablehlo.while"(%0, %arg0) ({
    ^bb0(%in2: tensor<i32>, %in3: tensor<1xf32>):
      %4 = "stablehlo.constant"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
      %5 = "stablehlo.compare"(%in2, %4) {compare_type = #stablehlo<comparison_type SIGNED>, comparison_direction = #stablehlo<comparison_direction LE>} : (tensor<i32>, tensor<i32>) -> tensor<i1>
      stablehlo.return %5 : tensor<i1>
    }, {
    ^bb0(%in6: tensor<i32>, %in7: tensor<1xf32>):
      %8 = "stablehlo.constant"() {value = dense<2> : tensor<i32>} : () -> tensor<i32>
      %9 = "stablehlo.add"(%in6, %8) : (tensor<i32>, tensor<i32>) -> tensor<i32>
      %10 = "stablehlo.add"(%in7, %in7) : (tensor<1xf32>, tensor<1xf32>) -> tensor<1xf32>
      stablehlo.return %9, %10 : tensor<i32>, tensor<1xf32>
    }) : (tensor<i32>, tensor<1xf32>) -> (tensor<i32>, tensor<1xf32>)
    return %1#1 : tensor<1xf32>
  }
}
