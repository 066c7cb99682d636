// tilefuzz repro, format 1
// signature: wrong-values in compiler [reduce_or logic-by-arithmetic]
// target: iree
// build: iree-base-compiler 3.14.0
// options: profile=ttnn-0.81 spelling=32768
// arg0: 1.0*2
module {
  func.func @main(%arg0: tensor<2xf32>) -> tensor<f32> {
    %0 = "ttir.reduce_or"(%arg0) <{dim_arg = [0 : i32], keep_dim = false}> : (tensor<2xf32>) -> tensor<f32>
    return %0 : tensor<f32>
  }
}
