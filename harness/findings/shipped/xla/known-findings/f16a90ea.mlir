// tilefuzz repro, format 1
// signature: wrong-values in ynn-fusion [stablehlo minimum+reduce
// signature: non-finite]
// target: xla
// build: jaxlib 0.10.2
// options: profile=ttnn-0.81
// arg0: 0.0*4095 nan
module {
  func.func public @main(%arg0: tensor<512x8xf32>) -> tensor<8xf32> {
    %0 = "stablehlo.constant"() {value = dense<-1.000000e+00> : tensor<512x8xf32>} : () -> tensor<512x8xf32>
    %1 = "stablehlo.minimum"(%0, %arg0) : (tensor<512x8xf32>, tensor<512x8xf32>) -> tensor<512x8xf32>
    %2 = "stablehlo.constant"() {value = dense<0.000000e+00> : tensor<f32>} : () -> tensor<f32>
    %3 = "stablehlo.reduce"(%1, %2) ({
    ^bb0(%in4: tensor<f32>, %in5: tensor<f32>):
      %6 = "stablehlo.add"(%in4, %in5) : (tensor<f32>, tensor<f32>) -> tensor<f32>
      stablehlo.return %6 : tensor<f32>
    }) {dimensions = array<i64: 0>} : (tensor<512x8xf32>, tensor<f32>) -> tensor<8xf32>
    return %3 : tensor<8xf32>
  }
}
