// tilefuzz repro, format 1
// signature: wrong-values in ttir-to-ttnn [div+sign i32]
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 1
// arg1: 2
module {
  func.func @main(%arg0: tensor<1xi32>, %arg1: tensor<1xi32>) -> tensor<1xi32> {
    %0 = "ttir.div"(%arg0, %arg1) : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
    %1 = "ttir.sign"(%0) : (tensor<1xi32>) -> tensor<1xi32>
    return %1 : tensor<1xi32>
  }
}
