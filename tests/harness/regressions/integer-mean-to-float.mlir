// tilefuzz repro, format 1
// signature: wrong-values in align-dtypes
// target: builtin
// options: profile=ttnn-0.81
// arg0: 85 0
module {
  func.func @main(%arg0: tensor<2xi32>) -> tensor<f32> {
    %0 = "ttir.mean"(%arg0) <{dim_arg = [0 : i32], keep_dim = false}> : (tensor<2xi32>) -> tensor<f32>
    return %0 : tensor<f32>
  }
}
