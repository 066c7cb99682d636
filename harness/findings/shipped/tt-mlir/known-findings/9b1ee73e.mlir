// tilefuzz repro, format 1
// signature: verifier-error in convert-stablehlo-to-ttir: 'ttnn.sort'
// signature: op Expected integer data type for indices but got 'bf16'
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 2.0 1.0
module {
  func.func public @main(%arg0: tensor<2xf32>) -> tensor<2xbf16> {
    %0 = "stablehlo.iota"() {iota_dimension = 0 : i64} : () -> tensor<2xbf16>
    %1:2 = "stablehlo.sort"(%arg0, %0) ({
    ^bb0(%in2: tensor<f32>, %in3: tensor<f32>, %in4: tensor<bf16>, %in5: tensor<bf16>):
      %6 = "stablehlo.compare"(%in2, %in3) {comparison_direction = #stablehlo<comparison_direction LT>} : (tensor<f32>, tensor<f32>) -> tensor<i1>
      stablehlo.return %6 : tensor<i1>
    }) {dimension = 0 : i64, is_stable = true} : (tensor<2xf32>, tensor<2xbf16>) -> (tensor<2xf32>, tensor<2xbf16>)
    return %1#1 : tensor<2xbf16>
  }
}
