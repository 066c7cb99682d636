// tilefuzz repro, format 1
// signature: wrong-values in ynn-fusion [stablehlo reduce non-finite]
// target: xla
// build: jaxlib 0.10.2
// options: profile=ttnn-0.81
// arg0: nan*4096
module {
  func.func public @main(%arg0: tensor<4096xf32>) -> tensor<f32> {
    %0 = "stablehlo.constant"() {value = dense<0xFF800000> : tensor<f32>} : () -> tensor<f32>
    %1 = "stablehlo.reduce"(%arg0, %0) ({
    ^bb0(%in2: tensor<f32>, %in3: tensor<f32>):
      %4 = "stablehlo.maximum"(%in2, %in3) : (tensor<f32>, tensor<f32>) -> tensor<f32>
      stablehlo.return %4 : tensor<f32>
    }) {dimensions = array<i64: 0>} : (tensor<4096xf32>, tensor<f32>) -> tensor<f32>
    return %1 : tensor<f32>
  }
}
