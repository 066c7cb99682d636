// tilefuzz repro, format 1
// signature: wrong-values in enzyme-hlo/reduce_pad
// target: enzyme
// build: enzyme-ad 0.0.16
// options: profile=ttnn-0.81
// arg0: 3.0 1.0 4.0 -3.0 0.0 -3.0 -2.0 3.0 -3.0 1.0 -4.0 2.0 -1.0 2.0
// arg0: -4.0 1.0
module {
  func.func public @main(%arg0: tensor<2x8xf32>) -> tensor<10xf32> {
    %0 = "stablehlo.constant"() {value = dense<0.000000e+00> : tensor<2x2xf32>} : () -> tensor<2x2xf32>
    %1 = "stablehlo.concatenate"(%arg0, %0) {dimension = 1 : i64} : (tensor<2x8xf32>, tensor<2x2xf32>) -> tensor<2x10xf32>
    %2 = "stablehlo.constant"() {value = dense<0xFF800000> : tensor<f32>} : () -> tensor<f32>
    %3 = "stablehlo.reduce"(%1, %2) ({
    ^bb0(%in4: tensor<f32>, %in5: tensor<f32>):
      %6 = "stablehlo.maximum"(%in4, %in5) : (tensor<f32>, tensor<f32>) -> tensor<f32>
      stablehlo.return %6 : tensor<f32>
    }) {dimensions = array<i64: 0>} : (tensor<2x10xf32>, tensor<f32>) -> tensor<10xf32>
    return %3 : tensor<10xf32>
  }
}
