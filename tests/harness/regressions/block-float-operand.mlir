// tilefuzz repro, format 1
// signature: wrong-values in align-dtypes
// target: builtin
// options: profile=ttnn-0.81
// arg0: 0.5
module {
  func.func @main(%arg0: tensor<1xbfp_bf8>) -> tensor<1xf32> {
    %0 = "ttir.sqrt"(%arg0) : (tensor<1xbfp_bf8>) -> tensor<1xf32>
    return %0 : tensor<1xf32>
  }
}
