// tilefuzz repro, format 1
// signature: wrong-values in normalize-types
// target: builtin
// options: profile=ttnn-0.81
// arg0: -3 5
module {
  func.func @main(%arg0: tensor<2xi64>) -> tensor<2xi64> {
    %0 = "ttir.constant"() <{value = dense<0> : tensor<2xi64>}> : () -> tensor<2xi64>
    %1 = "ttir.constant"() <{value = dense<9223372036854775807> : tensor<2xi64>}> : () -> tensor<2xi64>
    %2 = "ttir.clamp_tensor"(%arg0, %0, %1) : (tensor<2xi64>, tensor<2xi64>, tensor<2xi64>) -> tensor<2xi64>
    return %2 : tensor<2xi64>
  }
}
