// tilefuzz repro, format 1
// signature: wrong-values in enzyme-hlo/dus_dynamic_slice_simplify
// target: enzyme
// build: enzyme-ad 0.0.16
// options: profile=ttnn-0.81
// arg0: 0.0
// arg1: 1.0
module {
  func.func public @main(%arg0: tensor<1x1x1xf32>, %arg1: tensor<1x1x1xf32>) -> tensor<1x1x1xf32> {
    %0 = "stablehlo.constant"() {value = dense<8> : tensor<i32>} : () -> tensor<i32>
    %1 = "stablehlo.constant"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
    %2 = "stablehlo.dynamic_update_slice"(%arg0, %arg1, %0, %1, %1) : (tensor<1x1x1xf32>, tensor<1x1x1xf32>, tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<1x1x1xf32>
    %3 = "stablehlo.constant"() {value = dense<16> : tensor<i32>} : () -> tensor<i32>
    %4 = "stablehlo.constant"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
    %5 = "stablehlo.dynamic_slice"(%2, %3, %4, %4) {slice_sizes = array<i64: 1, 1, 1>} : (tensor<1x1x1xf32>, tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<1x1x1xf32>
    return %5 : tensor<1x1x1xf32>
  }
}
