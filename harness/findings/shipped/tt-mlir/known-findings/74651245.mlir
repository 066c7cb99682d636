// tilefuzz repro, format 1
// signature: wrong-values in device [stablehlo reduce-variadic f16]
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 0.0
// arg1: 0.0
// arg2: 0.0
// arg3: 0.0
module {
  func.func public @main(%arg0: tensor<1x1xf32>, %arg1: tensor<1x1xf16>, %arg2: tensor<1x1xf32>, %arg3: tensor<1x1xf16> {ttcore.argument_type = #ttcore.argument_type<input>}) -> (tensor<1xf32>, tensor<1xf32>) {
    %0 = "stablehlo.constant"() {value = dense<0.000000e+00> : tensor<f16>} : () -> tensor<f16>
    %1 = "stablehlo.constant"() {value = dense<0.000000e+00> : tensor<f16>} : () -> tensor<f16>
    %2 = "stablehlo.constant"() {value = dense<1.000000e+00> : tensor<f32>} : () -> tensor<f32>
    %3:3 = "stablehlo.reduce"(%arg0, %arg1, %arg3, %2, %0, %1) ({
    ^bb0(%in4: tensor<f32>, %in5: tensor<f32>, %in6: tensor<f32>, %in7: tensor<f32>, %in8: tensor<f32>, %in9: tensor<f32>):
      %10 = "stablehlo.minimum"(%in7, %in4) : (tensor<f32>, tensor<f32>) -> tensor<f32>
      %11 = "stablehlo.add"(%in8, %in5) : (tensor<f32>, tensor<f32>) -> tensor<f32>
      %12 = "stablehlo.add"(%in9, %in6) : (tensor<f32>, tensor<f32>) -> tensor<f32>
      stablehlo.return %10, %11, %12 : tensor<f32>, tensor<f32>, tensor<f32>
    }) {dimensions = array<i64: 0>} : (tensor<1x1xf32>, tensor<1x1xf16>, tensor<1x1xf16>, tensor<f32>, tensor<f16>, tensor<f16>) -> (tensor<1xf32>, tensor<1xf32>, tensor<1xf32>)
    return %3#2, %3#1 : tensor<1xf32>, tensor<1xf32>
  }
}
