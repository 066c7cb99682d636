// tilefuzz repro, format 1
// signature: wrong-values in align-dtypes
// target: builtin
// options: profile=ttnn-0.81
// arg0: 0*7 33
module {
  func.func @main(%arg0: tensor<1x2x2x2xi32>) -> tensor<1x1x1x2xf32> {
    %0 = "ttir.avg_pool2d"(%arg0) <{ceil_mode = false, count_include_pad = true, dilation = 1 : i32, kernel = array<i32: 2, 2>, padding = 0 : i32, stride = 1 : i32}> : (tensor<1x2x2x2xi32>) -> tensor<1x1x1x2xf32>
    return %0 : tensor<1x1x1x2xf32>
  }
}
