// tilefuzz repro, format 1
// signature: wrong-values in ttir-to-ttnn [compare+logical_or i1
// signature: logic-by-arithmetic]
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81 spelling=32768
// arg0: 1.0
// arg1: 1.0
// arg2: 1
module {
  func.func @main(%arg0: tensor<1xf32>, %arg1: tensor<1xf32>, %arg2: tensor<1xi1>) -> tensor<1xi1> {
    %0 = "ttir.logical_or"(%arg0, %arg1) : (tensor<1xf32>, tensor<1xf32>) -> tensor<1xi1>
    %1 = "ttir.eq"(%0, %arg2) : (tensor<1xi1>, tensor<1xi1>) -> tensor<1xi1>
    return %1 : tensor<1xi1>
  }
}
