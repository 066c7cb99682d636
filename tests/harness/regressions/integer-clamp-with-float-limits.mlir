// tilefuzz repro, format 1
// signature: wrong-shape-or-type in apply-workarounds: declared-dtype
// target: builtin
// options: profile=ttnn-0.81
// arg0: 0
module {
  func.func @main(%arg0: tensor<1xi32>) -> tensor<1xi32> {
    %0 = "ttir.clamp_scalar"(%arg0) <{max = 1.280000e+02 : f32, min = 0.000000e+00 : f32}> : (tensor<1xi32>) -> tensor<1xi32>
    return %0 : tensor<1xi32>
  }
}
