// tilefuzz repro, format 1
// signature: wrong-values in constant_folding [stablehlo
// signature: constant+count_leading_zeros i32]
// target: xla
// build: jaxlib 0.10.2
// options: profile=ttnn-0.81
module {
  func.func public @main() -> tensor<1xi32> {
    %0 = "stablehlo.constant"() {value = dense<-1> : tensor<1xi32>} : () -> tensor<1xi32>
    %1 = "stablehlo.count_leading_zeros"(%0) : (tensor<1xi32>) -> tensor<1xi32>
    return %1 : tensor<1xi32>
  }
}
