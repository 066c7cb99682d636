// tilefuzz repro, format 1
// signature: wrong-shape-or-type in ttnn-workaround: declared-dtype [at
// signature: ttnn.sort]
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 0.0*65537
// arg1: 0.0*65536 65536.0
module {
  func.func public @main(%arg0: tensor<65537x1xf32>, %arg1: tensor<65537x1xf32>) -> tensor<65537x1xf32> {
    %0:2 = "stablehlo.sort"(%arg0, %arg1) ({
    ^bb0(%in1: tensor<f32>, %in2: tensor<f32>, %in3: tensor<f32>, %in4: tensor<f32>):
      %5 = "stablehlo.compare"(%in1, %in2) {comparison_direction = #stablehlo<comparison_direction LT>} : (tensor<f32>, tensor<f32>) -> tensor<i1>
      stablehlo.return %5 : tensor<i1>
    }) {dimension = 0 : i64, is_stable = true} : (tensor<65537x1xf32>, tensor<65537x1xf32>) -> (tensor<65537x1xf32>, tensor<65537x1xf32>)
    return %0#1 : tensor<65537x1xf32>
  }
}
