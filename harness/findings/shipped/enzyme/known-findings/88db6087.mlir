// tilefuzz repro, format 1
// signature: wrong-values in enzyme-hlo/compare_iota_const_simplify
// target: enzyme
// build: enzyme-ad 0.0.16
// options: profile=ttnn-0.81
module {
  func.func public @main() -> tensor<1xi1> {
    %0 = "stablehlo.iota"() {iota_dimension = 0 : i64} : () -> tensor<1xi32>
    %1 = "stablehlo.constant"() {value = dense<-1> : tensor<1xi32>} : () -> tensor<1xi32>
    %2 = "stablehlo.compare"(%0, %1) {comparison_direction = #stablehlo<comparison_direction GE>} : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi1>
    return %2 : tensor<1xi1>
  }
}
