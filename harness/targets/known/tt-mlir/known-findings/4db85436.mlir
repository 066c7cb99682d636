// tilefuzz repro, format 1
// signature: compiler-crash in stablehlo-to-ttir: Segmentation fault
// signature: [bitwise_not+reduce_or i32]
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 0
module {
  func.func @main(%arg0: tensor<1xi32>) -> tensor<i32> {
    %0 = "ttir.reduce_or"(%arg0) <{keep_dim = false}> : (tensor<1xi32>) -> tensor<i32>
    %1 = "ttir.bitwise_not"(%0) : (tensor<i32>) -> tensor<i32>
    return %1 : tensor<i32>
  }
}
