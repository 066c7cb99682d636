// tilefuzz repro, format 1
// signature: wrong-values in input [stablehlo add i1]
// target: iree
// build: iree-base-compiler 3.14.0
// options: profile=ttnn-0.81
// arg0: 1
// arg1: 1
module {
  func.func public @main(%arg0: tensor<1xi1>, %arg1: tensor<1xi1>) -> tensor<1xi1> {
    %0 = "stablehlo.add"(%arg1, %arg0) : (tensor<1xi1>, tensor<1xi1>) -> tensor<1xi1>
    return %0 : tensor<1xi1>
  }
}
