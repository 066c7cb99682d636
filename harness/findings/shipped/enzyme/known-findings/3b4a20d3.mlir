// tilefuzz repro, format 1
// signature: compiler-crash in
// signature: enzyme-hlo/remove_no_ops_from_while_loop: Floating point
// signature: exception
// target: enzyme
// build: enzyme-ad 0.0.16
// options: profile=ttnn-0.81
// arg0: 0
module {
  func.func public @main(%arg0: tensor<i32>) -> tensor<i32> {
    %0 = "stablehlo.constant"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
    %1:2 = "stablehlo.while"(%0, %arg0) ({
    ^bb0(%in2: tensor<i32>, %in3: tensor<i32>):
      %4 = "stablehlo.constant"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
      %5 = "stablehlo.compare"(%in2, %4) {comparison_direction = #stablehlo<comparison_direction LT>} : (tensor<i32>, tensor<i32>) -> tensor<i1>
      stablehlo.return %5 : tensor<i1>
    }, {
    ^bb0(%in6: tensor<i32>, %in7: tensor<i32>):
      stablehlo.return %in6, %in7 : tensor<i32>, tensor<i32>
    }) : (tensor<i32>, tensor<i32>) -> (tensor<i32>, tensor<i32>)
    return %1#1 : tensor<i32>
  }
}
