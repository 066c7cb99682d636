// tilefuzz repro, format 1
// signature: wrong-values in input [stablehlo reduce i1]
// target: iree
// build: iree-base-compiler 3.14.0
// options: profile=ttnn-0.81
// arg0: 1*2
module {
  func.func public @main(%arg0: tensor<2xi1>) -> tensor<i1> {
    %0 = "stablehlo.constant"() {value = dense<false> : tensor<i1>} : () -> tensor<i1>
    %1 = "stablehlo.reduce"(%arg0, %0) ({
    ^bb0(%in2: tensor<i1>, %in3: tensor<i1>):
      %4 = "stablehlo.add"(%in2, %in3) : (tensor<i1>, tensor<i1>) -> tensor<i1>
      stablehlo.return %4 : tensor<i1>
    }) {dimensions = array<i64: 0>} : (tensor<2xi1>, tensor<i1>) -> tensor<i1>
    return %1 : tensor<i1>
  }
}
