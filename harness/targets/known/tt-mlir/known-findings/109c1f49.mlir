// tilefuzz repro, format 1
// signature: wrong-values in ttir-to-ttnn [typecast* i32 ui32]
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: -16384.0
module {
  func.func @main(%arg0: tensor<1xf32>) -> tensor<1xui32> {
    %0 = "ttir.typecast"(%arg0) <{conservative_folding = true}> : (tensor<1xf32>) -> tensor<1xi32>
    %1 = "ttir.typecast"(%0) <{conservative_folding = true}> : (tensor<1xi32>) -> tensor<1xui32>
    return %1 : tensor<1xui32>
  }
}
