// tilefuzz repro, format 1
// signature: device-rejects in apply-workarounds: strided-block-floats
// target: builtin
// options: profile=ttnn-0.81
// arg0: 0.0*2
module {
  func.func @main(%arg0: tensor<2xbfp_bf4>) -> tensor<1xbfp_bf4> {
    %0 = "ttir.slice_static"(%arg0) <{begins = [0 : i32], ends = [2 : i32], step = [3 : i32]}> : (tensor<2xbfp_bf4>) -> tensor<1xbfp_bf4>
    return %0 : tensor<1xbfp_bf4>
  }
}
