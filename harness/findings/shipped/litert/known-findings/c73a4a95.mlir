// tilefuzz repro, format 1
// signature: wrong-values in compiler [stablehlo clamp]
// target: litert
// build: litert-converter 0.5.0, ai-edge-litert 2.4.1
// options: profile=ttnn-0.81
// arg0: 0.0
// arg1: 0.0
module {
  func.func public @main(%arg0: tensor<1xf32>, %arg1: tensor<1xf32>) -> tensor<1xf32> {
    %0 = "stablehlo.constant"() {value = dense<-2.590000e+02> : tensor<f32>} : () -> tensor<f32>
    %1 = "stablehlo.clamp"(%arg1, %arg0, %0) : (tensor<1xf32>, tensor<1xf32>, tensor<f32>) -> tensor<1xf32>
    return %1 : tensor<1xf32>
  }
}
