// tilefuzz repro, format 1
// signature: wrong-values in enzyme-hlo/while_op_induction_replacement
// target: enzyme
// build: enzyme-ad 0.0.16
// options: profile=ttnn-0.81
module {
  func.func public @main() -> tensor<i32> {
    %0 = "stablehlo.constant"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
    %1 = "stablehlo.while"(%0) ({
    ^bb0(%in2: tensor<i32>):
      %3 = "stablehlo.constant"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
      %4 = "stablehlo.compare"(%in2, %3) {comparison_direction = #stablehlo<comparison_direction LT>} : (tensor<i32>, tensor<i32>) -> tensor<i1>
      stablehlo.return %4 : tensor<i1>
    }, {
    ^bb0(%in5: tensor<i32>):
      %6 = "stablehlo.constant"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
      %7 = "stablehlo.add"(%in5, %6) : (tensor<i32>, tensor<i32>) -> tensor<i32>
      stablehlo.return %7 : tensor<i32>
    }) : (tensor<i32>) -> tensor<i32>
    return %1 : tensor<i32>
  }
}
