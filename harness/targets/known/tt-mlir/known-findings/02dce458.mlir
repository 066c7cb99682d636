// tilefuzz repro, format 1
// signature: compiler-crash in stablehlo-to-ttir: Segmentation fault
// signature: [bitwise_not+reduce_and i32]
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 0
module {
  func.func @main(%arg0: tensor<1xi32>) -> tensor<1xi32> {
    %0 = "ttir.reduce_and"(%arg0) <{dim_arg = [0 : i32], keep_dim = true}> : (tensor<1xi32>) -> tensor<1xi32>
    %1 = "ttir.bitwise_not"(%0) : (tensor<1xi32>) -> tensor<1xi32>
    return %1 : tensor<1xi32>
  }
}
