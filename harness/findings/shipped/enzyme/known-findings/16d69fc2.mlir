// tilefuzz repro, format 1
// signature: compiler-crash in enzyme-hlo/reduce_reduce: Segmentation
// signature: fault
// target: enzyme
// build: enzyme-ad 0.0.16
// options: profile=ttnn-0.81
// arg0: 0.0*8
// arg1: 0.0
module {
  func.func public @main(%arg0: tensor<2x2x2xf32>, %arg1: tensor<f32>) -> tensor<2xf32> {
    %0 = "stablehlo.constant"() {value = dense<1.000000e+00> : tensor<f32>} : () -> tensor<f32>
    %1 = "stablehlo.reduce"(%arg0, %0) ({
    ^bb0(%in2: tensor<f32>, %in3: tensor<f32>):
      %4 = "stablehlo.multiply"(%in2, %in3) : (tensor<f32>, tensor<f32>) -> tensor<f32>
      stablehlo.return %4 : tensor<f32>
    }) {dimensions = array<i64: 0>} : (tensor<2x2x2xf32>, tensor<f32>) -> tensor<2x2xf32>
    %5 = "stablehlo.reduce"(%1, %arg1) ({
    ^bb0(%in6: tensor<f32>, %in7: tensor<f32>):
      %8 = "stablehlo.maximum"(%in6, %in7) : (tensor<f32>, tensor<f32>) -> tensor<f32>
      stablehlo.return %8 : tensor<f32>
    }) {dimensions = array<i64: 1>} : (tensor<2x2xf32>, tensor<f32>) -> tensor<2xf32>
    return %5 : tensor<2xf32>
  }
}
