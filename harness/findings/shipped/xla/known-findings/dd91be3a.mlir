// tilefuzz repro, format 1
// signature: wrong-values in topk-rewriter..codegen [stablehlo
// signature: slice+sort-variadic i32]
// target: xla
// build: jaxlib 0.10.2
// options: profile=ttnn-0.81
// arg0: -0.0 0.0
module {
  func.func public @main(%arg0: tensor<2xf32>) -> tensor<1xi32> {
    %0 = "stablehlo.iota"() {iota_dimension = 0 : i64} : () -> tensor<2xi32>
    %1:2 = "stablehlo.sort"(%arg0, %0) ({
    ^bb0(%in2: tensor<f32>, %in3: tensor<f32>, %in4: tensor<i32>, %in5: tensor<i32>):
      %6 = "stablehlo.compare"(%in2, %in3) {comparison_direction = #stablehlo<comparison_direction GT>} : (tensor<f32>, tensor<f32>) -> tensor<i1>
      stablehlo.return %6 : tensor<i1>
    }) {dimension = 0 : i64, is_stable = true} : (tensor<2xf32>, tensor<2xi32>) -> (tensor<2xf32>, tensor<2xi32>)
    %7 = "stablehlo.slice"(%1#1) {limit_indices = array<i64: 1>, start_indices = array<i64: 0>, strides = array<i64: 1>} : (tensor<2xi32>) -> tensor<1xi32>
    return %7 : tensor<1xi32>
  }
}
