// tilefuzz repro, format 1
// signature: verifier-error in convert-stablehlo-to-ttir:
// signature: 'ttir.permute' op Expected a permutation of N, got N
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 0.0
// arg1: 0.0
module {
  func.func public @main(%arg0: tensor<1x1x1xf32>, %arg1: tensor<1x1x1xf32>) -> tensor<1x1x1xf32> {
    %0:2 = "stablehlo.sort"(%arg0, %arg1) ({
    ^bb0(%in1: tensor<f32>, %in2: tensor<f32>, %in3: tensor<f32>, %in4: tensor<f32>):
      %5 = "stablehlo.compare"(%in1, %in2) {comparison_direction = #stablehlo<comparison_direction GT>} : (tensor<f32>, tensor<f32>) -> tensor<i1>
      %6 = "stablehlo.abs"(%in3) : (tensor<f32>) -> tensor<f32>
      %7 = "stablehlo.abs"(%in4) : (tensor<f32>) -> tensor<f32>
      %8 = "stablehlo.compare"(%6, %7) {comparison_direction = #stablehlo<comparison_direction GT>} : (tensor<f32>, tensor<f32>) -> tensor<i1>
      %9 = "stablehlo.compare"(%6, %7) {comparison_direction = #stablehlo<comparison_direction EQ>} : (tensor<f32>, tensor<f32>) -> tensor<i1>
      %10 = "stablehlo.and"(%9, %5) : (tensor<i1>, tensor<i1>) -> tensor<i1>
      %11 = "stablehlo.or"(%8, %10) : (tensor<i1>, tensor<i1>) -> tensor<i1>
      stablehlo.return %11 : tensor<i1>
    }) {dimension = -3 : i64, is_stable = true} : (tensor<1x1x1xf32>, tensor<1x1x1xf32>) -> (tensor<1x1x1xf32>, tensor<1x1x1xf32>)
    return %0#1 : tensor<1x1x1xf32>
  }
}
