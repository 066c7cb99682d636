// tilefuzz repro, format 1
// signature: verifier-error in normalize-types: op
// target: builtin
// options: profile=ttnn-0.81
// arg0: 0
// arg1: 0
module {
  func.func @main(%arg0: tensor<1xi1>, %arg1: tensor<1xi1>) -> tensor<1xi1> {
    %0 = "ttir.logical_right_shift"(%arg1, %arg0) : (tensor<1xi1>, tensor<1xi1>) -> tensor<1xi1>
    return %0 : tensor<1xi1>
  }
}
