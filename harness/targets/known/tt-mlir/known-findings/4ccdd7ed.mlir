// tilefuzz repro, format 1
// signature: wrong-values in ttir-to-ttnn [clamp*+typecast* i32]
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81 spelling=128
// arg0: 0
module {
  func.func @main(%arg0: tensor<1xi32>) -> tensor<1xi32> {
    %0 = "ttir.relu"(%arg0) : (tensor<1xi32>) -> tensor<1xi32>
    %1 = "ttir.typecast"(%0) <{conservative_folding = false}> : (tensor<1xi32>) -> tensor<1xf32>
    %2 = "ttir.typecast"(%1) <{conservative_folding = false}> : (tensor<1xf32>) -> tensor<1xi32>
    %3 = "ttir.relu"(%2) : (tensor<1xi32>) -> tensor<1xi32>
    return %3 : tensor<1xi32>
  }
}
