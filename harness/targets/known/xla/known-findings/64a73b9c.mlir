// tilefuzz repro, format 1
// signature: wrong-values in compiler [constant+logical_or
// signature: logic-by-arithmetic]
// target: xla
// build: jaxlib 0.10.2
// options: profile=ttnn-0.81 spelling=32768
module {
  func.func @main() -> tensor<1xf32> {
    %0 = "ttir.constant"() <{value = dense<[1.000000e+00]> : tensor<1xf32>}> : () -> tensor<1xf32>
    %1 = "ttir.constant"() <{value = dense<[1.51367188e+00]> : tensor<1xf32>}> : () -> tensor<1xf32>
    %2 = "ttir.logical_or"(%1, %0) : (tensor<1xf32>, tensor<1xf32>) -> tensor<1xf32>
    return %2 : tensor<1xf32>
  }
}
