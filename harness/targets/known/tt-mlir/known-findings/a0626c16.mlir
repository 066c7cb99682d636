// tilefuzz repro, format 1
// signature: wrong-values in stablehlo-to-ttir [bf16 round-away]
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81 spelling=16384
// arg0: -0.49804688
module {
  func.func @main(%arg0: tensor<1xbf16>) -> tensor<1xbf16> {
    %0 = "ttir.round"(%arg0) : (tensor<1xbf16>) -> tensor<1xbf16>
    return %0 : tensor<1xbf16>
  }
}
