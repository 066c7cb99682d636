// tilefuzz repro, format 1
// signature: wrong-values in stablehlo-import [stablehlo clamp+constant
// signature: i1]
// target: xla
// build: jaxlib 0.10.2
// options: profile=ttnn-0.81
module {
  func.func public @main() -> tensor<1xi1> {
    %0 = "stablehlo.constant"() {value = dense<true> : tensor<1xi1>} : () -> tensor<1xi1>
    %1 = "stablehlo.constant"() {value = dense<[false]> : tensor<1xi1>} : () -> tensor<1xi1>
    %2 = "stablehlo.constant"() {value = dense<false> : tensor<1xi1>} : () -> tensor<1xi1>
    %3 = "stablehlo.clamp"(%2, %1, %0) : (tensor<1xi1>, tensor<1xi1>, tensor<1xi1>) -> tensor<1xi1>
    return %3 : tensor<1xi1>
  }
}
