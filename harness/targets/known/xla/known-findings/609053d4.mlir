// tilefuzz repro, format 1
// signature: wrong-values in compiler [constant+minimum i1 by-clamp]
// target: xla
// build: jaxlib 0.10.2
// options: profile=ttnn-0.81 spelling=128
module {
  func.func @main() -> tensor<1xi1> {
    %0 = "ttir.ones"() <{shape = array<i32: 1>}> : () -> tensor<1xi1>
    %1 = "ttir.constant"() <{value = dense<[false]> : tensor<1xi1>}> : () -> tensor<1xi1>
    %2 = "ttir.minimum"(%1, %0) : (tensor<1xi1>, tensor<1xi1>) -> tensor<1xi1>
    return %2 : tensor<1xi1>
  }
}
