// tilefuzz repro, format 1
// signature: device-rejects in apply-workarounds: block-float-rows
// target: builtin
// options: profile=ttnn-0.81
// arg0: 0.0
module {
  func.func @main(%arg0: tensor<1xbfp_bf8> {ttcore.argument_type = #ttcore.argument_type<input>}) -> tensor<bfp_bf8> {
    %0 = "ttir.prod"(%arg0) <{dim_arg = [0 : i32], keep_dim = false}> : (tensor<1xbfp_bf8>) -> tensor<bfp_bf8>
    return %0 : tensor<bfp_bf8>
  }
}
