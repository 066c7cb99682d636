// tilefuzz repro, format 1
// signature: wrong-values in compiler [stablehlo shift_right_logical
// signature: i32]
// target: litert
// build: litert-converter 0.5.0, ai-edge-litert 2.4.1
// options: profile=ttnn-0.81
// arg0: -78
// arg1: 1
module {
  func.func public @main(%arg0: tensor<1xi32>, %arg1: tensor<1xi32>) -> tensor<1xi32> {
    %0 = "stablehlo.shift_right_logical"(%arg0, %arg1) : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
    return %0 : tensor<1xi32>
  }
}
