// tilefuzz repro, format 1
// signature: wrong-values in ttnn-workaround/topk-of-integers
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 35801855*131073
module {
  func.func public @main(%arg0: tensor<1x131073xi32>) -> tensor<1x2xi32> {
    %0:2 = "stablehlo.composite"(%arg0) {composite_attributes = {dim = 1 : i64, k = 2 : i64, largest = true, sorted = true}, decomposition = @decomposition0, name = "tenstorrent.topk", version = 0 : i32} : (tensor<1x131073xi32>) -> (tensor<1x2xi32>, tensor<1x2xf32>)
    return %0#0 : tensor<1x2xi32>
  }
  func.func private @decomposition0(%arg0: tensor<1x131073xi32>) -> (tensor<1x2xi32>, tensor<1x2xf32>) {
    %0 = "stablehlo.iota"() {iota_dimension = 1 : i64} : () -> tensor<1x131073xi32>
    %1:2 = "stablehlo.sort"(%arg0, %0) ({
    ^bb0(%in2: tensor<i32>, %in3: tensor<i32>, %in4: tensor<i32>, %in5: tensor<i32>):
      %6 = "stablehlo.compare"(%in2, %in3) {comparison_direction = #stablehlo<comparison_direction GT>} : (tensor<i32>, tensor<i32>) -> tensor<i1>
      stablehlo.return %6 : tensor<i1>
    }) {dimension = 1 : i64, is_stable = true} : (tensor<1x131073xi32>, tensor<1x131073xi32>) -> (tensor<1x131073xi32>, tensor<1x131073xi32>)
    %7 = "stablehlo.slice"(%1#0) {limit_indices = array<i64: 1, 2>, start_indices = array<i64: 0, 0>, strides = array<i64: 1, 1>} : (tensor<1x131073xi32>) -> tensor<1x2xi32>
    %8 = "stablehlo.slice"(%1#1) {limit_indices = array<i64: 1, 2>, start_indices = array<i64: 0, 0>, strides = array<i64: 1, 1>} : (tensor<1x131073xi32>) -> tensor<1x2xi32>
    %9 = "stablehlo.convert"(%8) : (tensor<1x2xi32>) -> tensor<1x2xf32>
    return %7, %9 : tensor<1x2xi32>, tensor<1x2xf32>
  }
}
