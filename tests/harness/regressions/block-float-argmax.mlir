// tilefuzz repro, format 1
// signature: device-rejects in apply-workarounds: argmax-integers
// target: builtin
// options: profile=ttnn-0.81
// arg0: 0.0
module {
  func.func @main(%arg0: tensor<1xbfp_bf8>) -> tensor<i32> {
    %0 = "ttir.argmax"(%arg0) <{dim_arg = [0 : i32], keep_dim = false}> : (tensor<1xbfp_bf8>) -> tensor<i32>
    return %0 : tensor<i32>
  }
}
