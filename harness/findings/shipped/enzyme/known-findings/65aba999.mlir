// tilefuzz repro, format 1
// signature: wrong-values in enzyme-hlo/slice_dynamic_slice
// target: enzyme
// build: enzyme-ad 0.0.16
// options: profile=ttnn-0.81
// arg0: 0.0*2 1.0 0.0*5
module {
  func.func public @main(%arg0: tensor<1x2x2x2xf32>) -> tensor<1x1x1x1xf32> {
    %0 = "stablehlo.constant"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
    %1 = "stablehlo.constant"() {value = dense<2> : tensor<i32>} : () -> tensor<i32>
    %2 = "stablehlo.dynamic_slice"(%arg0, %0, %0, %1, %0) {slice_sizes = array<i64: 1, 2, 2, 2>} : (tensor<1x2x2x2xf32>, tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<1x2x2x2xf32>
    %3 = "stablehlo.slice"(%2) {limit_indices = array<i64: 1, 1, 1, 1>, start_indices = array<i64: 0, 0, 0, 0>, strides = array<i64: 1, 1, 1, 1>} : (tensor<1x2x2x2xf32>) -> tensor<1x1x1x1xf32>
    return %3 : tensor<1x1x1x1xf32>
  }
}
