// tilefuzz repro, format 1
// signature: wrong-values in ttir-to-ttnn [silu+typecast i32]
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 1
module {
  func.func @main(%arg0: tensor<1xi32>) -> tensor<1xf32> {
    %0 = "ttir.typecast"(%arg0) <{conservative_folding = false}> : (tensor<1xi32>) -> tensor<1xf32>
    %1 = "ttir.silu"(%0) : (tensor<1xf32>) -> tensor<1xf32>
    return %1 : tensor<1xf32>
  }
}
