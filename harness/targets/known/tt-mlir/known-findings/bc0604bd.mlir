// tilefuzz repro, format 1
// signature: wrong-values in ttir-to-ttnn [multiply+sigmoid+typecast*
// signature: bf16]
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 1.0
module {
  func.func @main(%arg0: tensor<1xbf16>) -> tensor<1xf32> {
    %0 = "ttir.typecast"(%arg0) <{conservative_folding = false}> : (tensor<1xbf16>) -> tensor<1xf32>
    %1 = "ttir.typecast"(%arg0) <{conservative_folding = true}> : (tensor<1xbf16>) -> tensor<1xf32>
    %2 = "ttir.sigmoid"(%1) : (tensor<1xf32>) -> tensor<1xf32>
    %3 = "ttir.multiply"(%0, %2) : (tensor<1xf32>, tensor<1xf32>) -> tensor<1xf32>
    return %3 : tensor<1xf32>
  }
}
