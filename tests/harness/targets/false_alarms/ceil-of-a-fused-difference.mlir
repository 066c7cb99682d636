// tilefuzz repro, format 1
// signature: wrong-values in ttnn-fusing/ceil+subtract
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: -5.75*144
// arg1: 260.0*144
module {
  func.func public @main(%arg0: tensor<3x48xbf16>, %arg1: tensor<3x48xbf16>) -> tensor<3x48xbf16> {
    %0 = "stablehlo.subtract"(%arg0, %arg1) : (tensor<3x48xbf16>, tensor<3x48xbf16>) -> tensor<3x48xbf16>
    %1 = "stablehlo.ceil"(%0) : (tensor<3x48xbf16>) -> tensor<3x48xbf16>
    return %1 : tensor<3x48xbf16>
  }
}
