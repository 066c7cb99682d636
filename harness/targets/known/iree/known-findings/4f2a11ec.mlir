// tilefuzz repro, format 1
// signature: wrong-values in compiler [clamped-index gather-rows]
// target: iree
// build: iree-base-compiler 3.14.0
// options: profile=ttnn-0.81 spelling=35201551958016
// arg0: 1234.5*4
module {
  func.func @main(%arg0: tensor<2x2xf32>) -> tensor<1x2xf32> {
    %0 = "ttir.index"(%arg0) <{begin = 0 : i32, dim = 0 : i32, end = 1 : i32, step = 1 : i32}> : (tensor<2x2xf32>) -> tensor<1x2xf32>
    return %0 : tensor<1x2xf32>
  }
}
