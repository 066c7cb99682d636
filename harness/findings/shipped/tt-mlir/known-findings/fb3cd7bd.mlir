// tilefuzz repro, format 1
// signature: wrong-values in ttir-fusing/to-silu-of-integers
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 0.19628906
module {
  func.func public @main(%arg0: tensor<1xf32>) -> tensor<1xf32> {
    %0 = "stablehlo.logistic"(%arg0) : (tensor<1xf32>) -> tensor<1xf32>
    %1 = "stablehlo.convert"(%arg0) : (tensor<1xf32>) -> tensor<1xi32>
    %2 = "stablehlo.convert"(%1) : (tensor<1xi32>) -> tensor<1xf32>
    %3 = "stablehlo.multiply"(%2, %0) : (tensor<1xf32>, tensor<1xf32>) -> tensor<1xf32>
    return %3 : tensor<1xf32>
  }
}
