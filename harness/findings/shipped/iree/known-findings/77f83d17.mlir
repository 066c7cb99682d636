// tilefuzz repro, format 1
// signature: wrong-values in codegen [stablehlo cbrt non-finite]
// target: iree
// build: iree-base-compiler 3.14.0
// options: profile=ttnn-0.81
// arg0: inf
module {
  func.func public @main(%arg0: tensor<1xf32>) -> tensor<1xf32> {
    %0 = "stablehlo.cbrt"(%arg0) : (tensor<1xf32>) -> tensor<1xf32>
    return %0 : tensor<1xf32>
  }
}
