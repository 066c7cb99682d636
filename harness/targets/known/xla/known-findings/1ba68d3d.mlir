// tilefuzz repro, format 1
// signature: wrong-values in compiler [i32 reduce-by-scatter]
// target: xla
// build: jaxlib 0.10.2
// options: profile=ttnn-0.81 spelling=17592186044416
// arg0: 1*4
module {
  func.func @main(%arg0: tensor<2x2xi32>) -> tensor<2xi32> {
    %0 = "ttir.sum"(%arg0) <{dim_arg = [1 : i32], keep_dim = false}> : (tensor<2x2xi32>) -> tensor<2xi32>
    return %0 : tensor<2xi32>
  }
}
