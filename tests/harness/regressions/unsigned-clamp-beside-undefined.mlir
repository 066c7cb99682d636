// tilefuzz repro, format 1
// signature: wrong-values in lower-to-ttnn
// target: builtin
// options: profile=ttnn-0.81
// arg0: 0*2
module {
  func.func @main(%arg0: tensor<2xui8>) -> tensor<2xui8> {
    %0 = "ttir.pad"(%arg0) <{padding = array<i32: -1, 1>, value = -2.000000e+00 : f32}> : (tensor<2xui8>) -> tensor<2xui8>
    %1 = "ttir.clamp_scalar"(%0) <{max = 1 : i32, min = -2 : i32}> : (tensor<2xui8>) -> tensor<2xui8>
    return %1 : tensor<2xui8>
  }
}
