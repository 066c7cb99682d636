// tilefuzz repro, format 1
// signature: wrong-values in ttir-to-ttnn [clamp i32]
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 16777221
module {
  func.func @main(%arg0: tensor<1xi32>) -> tensor<1xi32> {
    %0 = "ttir.clamp_scalar"(%arg0) <{max = 16777217 : i32, min = 0 : i32}> : (tensor<1xi32>) -> tensor<1xi32>
    return %0 : tensor<1xi32>
  }
}
