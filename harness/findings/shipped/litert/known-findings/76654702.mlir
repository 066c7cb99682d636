// tilefuzz repro, format 1
// signature: compiler-crash in tfl-legalize-hlo: Segmentation fault
// signature: [stablehlo reduce-variadic i32]
// target: litert
// build: litert-converter 0.5.0, ai-edge-litert 2.4.1
// options: profile=ttnn-0.81
// arg0: 0
// arg1: 0.0
module {
  func.func public @main(%arg0: tensor<1xi32>, %arg1: tensor<1xf32>) -> tensor<f32> {
    %0 = "stablehlo.constant"() {value = dense<1.000000e+00> : tensor<f32>} : () -> tensor<f32>
    %1 = "stablehlo.constant"() {value = dense<2147483647> : tensor<i32>} : () -> tensor<i32>
    %2:2 = "stablehlo.reduce"(%arg0, %arg1, %1, %0) ({
    ^bb0(%in3: tensor<i32>, %in4: tensor<f32>, %in5: tensor<i32>, %in6: tensor<f32>):
      %7 = "stablehlo.minimum"(%in3, %in5) : (tensor<i32>, tensor<i32>) -> tensor<i32>
      %8 = "stablehlo.multiply"(%in4, %in6) : (tensor<f32>, tensor<f32>) -> tensor<f32>
      stablehlo.return %7, %8 : tensor<i32>, tensor<f32>
    }) {dimensions = array<i64: 0>} : (tensor<1xi32>, tensor<1xf32>, tensor<i32>, tensor<f32>) -> (tensor<i32>, tensor<f32>)
    return %2#1 : tensor<f32>
  }
}
