// tilefuzz repro, format 1
// signature: wrong-values in compiler [logical_or logic-by-arithmetic]
// target: iree
// build: iree-base-compiler 3.14.0
// options: profile=ttnn-0.81 spelling=32768
// arg0: 1.0
// arg1: 1.0
module {
  func.func @main(%arg0: tensor<1xf32>, %arg1: tensor<1xf32>) -> tensor<1xf32> {
    %0 = "ttir.logical_or"(%arg1, %arg0) : (tensor<1xf32>, tensor<1xf32>) -> tensor<1xf32>
    return %0 : tensor<1xf32>
  }
}
