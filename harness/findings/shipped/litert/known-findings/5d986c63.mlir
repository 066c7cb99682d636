// tilefuzz repro, format 1
// signature: compiler-crash in tfl-legalize-hlo: Segmentation fault
// signature: [stablehlo reduce-variadic]
// target: litert
// build: litert-converter 0.5.0, ai-edge-litert 2.4.1
// options: profile=ttnn-0.81
// arg0: 0.0
// arg1: 3.5
module {
  func.func public @main(%arg0: tensor<1xf32>, %arg1: tensor<1xf32>) -> tensor<f32> {
    %0 = "stablehlo.constant"() {value = dense<0.000000e+00> : tensor<f32>} : () -> tensor<f32>
    %1 = "stablehlo.constant"() {value = dense<0x7F800000> : tensor<f32>} : () -> tensor<f32>
    %2:2 = "stablehlo.reduce"(%arg0, %arg1, %1, %0) ({
    ^bb0(%in3: tensor<f32>, %in4: tensor<f32>, %in5: tensor<f32>, %in6: tensor<f32>):
      %7 = "stablehlo.minimum"(%in3, %in5) : (tensor<f32>, tensor<f32>) -> tensor<f32>
      %8 = "stablehlo.add"(%in4, %in6) : (tensor<f32>, tensor<f32>) -> tensor<f32>
      stablehlo.return %7, %8 : tensor<f32>, tensor<f32>
    }) {dimensions = array<i64: 0>} : (tensor<1xf32>, tensor<1xf32>, tensor<f32>, tensor<f32>) -> (tensor<f32>, tensor<f32>)
    return %2#1 : tensor<f32>
  }
}
