// tilefuzz repro, format 1
// signature: wrong-values in compiler [add+constant i1]
// target: xla
// build: jaxlib 0.10.2
// options: profile=ttnn-0.81
module {
  func.func @main() -> tensor<1xi1> {
    %0 = "ttir.constant"() <{value = dense<[true]> : tensor<1xi1>}> : () -> tensor<1xi1>
    %1 = "ttir.ones"() <{shape = array<i32: 1>}> : () -> tensor<1xi1>
    %2 = "ttir.add"(%1, %0) : (tensor<1xi1>, tensor<1xi1>) -> tensor<1xi1>
    return %2 : tensor<1xi1>
  }
}
