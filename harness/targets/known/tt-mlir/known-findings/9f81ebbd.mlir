// tilefuzz repro, format 1
// signature: compiler-crash in stablehlo-to-ttir: Segmentation fault
// signature: [bitwise_not+sign ui32]
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 0
module {
  func.func @main(%arg0: tensor<1xui32>) -> tensor<1xui32> {
    %0 = "ttir.sign"(%arg0) : (tensor<1xui32>) -> tensor<1xui32>
    %1 = "ttir.bitwise_not"(%0) : (tensor<1xui32>) -> tensor<1xui32>
    return %1 : tensor<1xui32>
  }
}
