// tilefuzz repro, format 1
// signature: wrong-values in enzyme-hlo/remove_no_ops_from_while_loop
// target: enzyme
// build: enzyme-ad 0.0.16
// options: profile=ttnn-0.81
// arg0: 0.0
// arg1: 1.0
module {
  func.func public @main(%arg0: tensor<1x1xf32>, %arg1: tensor<1x1xf32>) -> tensor<1x1xf32> {
    %0 = "stablehlo.constant"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
    %1:2 = "stablehlo.while"(%0, %arg1) ({
    ^bb0(%in2: tensor<i32>, %in3: tensor<1x1xf32>):
      %4 = "stablehlo.constant"() {value = dense<2> : tensor<i32>} : () -> tensor<i32>
      %5 = "stablehlo.compare"(%in2, %4) {comparison_direction = #stablehlo<comparison_direction LT>} : (tensor<i32>, tensor<i32>) -> tensor<i1>
      stablehlo.return %5 : tensor<i1>
    }, {
    ^bb0(%in6: tensor<i32>, %in7: tensor<1x1xf32>):
      %8 = "stablehlo.constant"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
      %9 = "stablehlo.compare"(%in6, %8) {comparison_direction = #stablehlo<comparison_direction NE>} : (tensor<i32>, tensor<i32>) -> tensor<i1>
      %10 = "stablehlo.if"(%9) ({
        stablehlo.return %in7 : tensor<1x1xf32>
      }, {
        stablehlo.return %arg0 : tensor<1x1xf32>
      }) : (tensor<i1>) -> tensor<1x1xf32>
      %11 = "stablehlo.constant"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
      %12 = "stablehlo.add"(%in6, %11) : (tensor<i32>, tensor<i32>) -> tensor<i32>
      stablehlo.return %12, %10 : tensor<i32>, tensor<1x1xf32>
    }) : (tensor<i32>, tensor<1x1xf32>) -> (tensor<i32>, tensor<1x1xf32>)
    return %1#1 : tensor<1x1xf32>
  }
}
