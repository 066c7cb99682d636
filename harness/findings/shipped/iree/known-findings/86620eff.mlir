// tilefuzz repro, format 1
// signature: wrong-values in codegen [stablehlo convert f8E4M3FN]
// target: iree
// build: iree-base-compiler 3.14.0
// options: profile=ttnn-0.81
// arg0: 0.0155
module {
  func.func public @main(%arg0: tensor<1xf32>) -> tensor<1xf8E4M3FN> {
    %0 = "stablehlo.convert"(%arg0) : (tensor<1xf32>) -> tensor<1xf8E4M3FN>
    return %0 : tensor<1xf8E4M3FN>
  }
}
