// tilefuzz repro, format 1
// signature: wrong-values in align-dtypes
// target: builtin
// options: profile=ttnn-0.81
// arg0: 1*2
// arg1: 1*2
module {
  func.func @main(%arg0: tensor<2xi1>, %arg1: tensor<2xi1>) -> tensor<f32> {
    %0 = "ttir.dot_general"(%arg0, %arg1) <{batch_dims_lhs = array<i64>, batch_dims_rhs = array<i64>, contract_dims_lhs = array<i64: 0>, contract_dims_rhs = array<i64: 0>}> : (tensor<2xi1>, tensor<2xi1>) -> tensor<f32>
    return %0 : tensor<f32>
  }
}
