// tilefuzz repro, format 1
// signature: wrong-values in ttir-to-ttnn [compare+crop i1]
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 0
// arg1: 1
module {
  func.func @main(%arg0: tensor<1xi1>, %arg1: tensor<1xi1>) -> tensor<2xi1> {
    %0 = "ttir.pad"(%arg0) <{padding = array<i32: -1, 2>, value = 1.000000e+00 : f32}> : (tensor<1xi1>) -> tensor<2xi1>
    %1 = "ttir.eq"(%0, %arg1) : (tensor<2xi1>, tensor<1xi1>) -> tensor<2xi1>
    return %1 : tensor<2xi1>
  }
}
