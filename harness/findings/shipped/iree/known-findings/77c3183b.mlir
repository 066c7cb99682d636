// tilefuzz repro, format 1
// signature: verifier-error in iree-stablehlo-to-linalg-ext:
// signature: 'iree_linalg_ext.sort' op dimension must be within N
// target: iree
// build: iree-base-compiler 3.14.0
// options: profile=ttnn-0.81
// arg0: 0.0
module {
  func.func public @main(%arg0: tensor<1xf32>) -> tensor<1xf32> {
    %0 = "stablehlo.sort"(%arg0) ({
    ^bb0(%in1: tensor<f32>, %in2: tensor<f32>):
      %3 = "stablehlo.compare"(%in1, %in2) {compare_type = #stablehlo<comparison_type TOTALORDER>, comparison_direction = #stablehlo<comparison_direction GT>} : (tensor<f32>, tensor<f32>) -> tensor<i1>
      stablehlo.return %3 : tensor<i1>
    }) {dimension = -1 : i64, is_stable = true} : (tensor<1xf32>) -> tensor<1xf32>
    return %0 : tensor<1xf32>
  }
}
