// tilefuzz repro, format 1
// signature: wrong-values in compiler [sin]
// target: iree
// build: iree-base-compiler 3.14.0
// options: profile=ttnn-0.81
// arg0: -0.028063238
module {
  func.func @main(%arg0: tensor<1xf32>) -> tensor<1xf32> {
    %0 = "ttir.sin"(%arg0) : (tensor<1xf32>) -> tensor<1xf32>
    return %0 : tensor<1xf32>
  }
}
