// tilefuzz repro, format 1
// signature: wrong-values in compiler [stablehlo shift_right_arithmetic
// signature: ui32]
// target: litert
// build: litert-converter 0.5.0, ai-edge-litert 2.4.1
// options: profile=ttnn-0.81
// arg0: 1
// arg1: 4294967204
module {
  func.func public @main(%arg0: tensor<1xui32>, %arg1: tensor<1xui32>) -> tensor<1xui32> {
    %0 = "stablehlo.shift_right_arithmetic"(%arg1, %arg0) : (tensor<1xui32>, tensor<1xui32>) -> tensor<1xui32>
    return %0 : tensor<1xui32>
  }
}
