// tilefuzz repro, format 1
// signature: wrong-values in enzyme-hlo/reduce_const_prop
// target: enzyme
// build: enzyme-ad 0.0.16
// options: profile=ttnn-0.81
module {
  func.func public @main() -> tensor<i1> {
    %0 = "stablehlo.constant"() {value = dense<true> : tensor<1xi1>} : () -> tensor<1xi1>
    %1 = "stablehlo.constant"() {value = dense<false> : tensor<i1>} : () -> tensor<i1>
    %2 = "stablehlo.reduce"(%0, %1) ({
    ^bb0(%in3: tensor<i1>, %in4: tensor<i1>):
      %5 = "stablehlo.maximum"(%in3, %in4) : (tensor<i1>, tensor<i1>) -> tensor<i1>
      stablehlo.return %5 : tensor<i1>
    }) {dimensions = array<i64: 0>} : (tensor<1xi1>, tensor<i1>) -> tensor<i1>
    return %2 : tensor<i1>
  }
}
