// tilefuzz repro, format 1
// signature: verifier-error in enzyme-hlo/dynamic_slice_dynamic_slice:
// signature: op requires the same element type for all operands and
// signature: results
// target: enzyme
// build: enzyme-ad 0.0.16
// options: profile=ttnn-0.81
// arg0: 0
// arg1: 0
// arg2: 0
// arg3: 0
module {
  func.func public @main(%arg0: tensor<1x1x1xi32>, %arg1: tensor<i32>, %arg2: tensor<ui32>, %arg3: tensor<ui32>) -> tensor<1x1x1xi32> {
    %0 = "stablehlo.constant"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
    %1 = "stablehlo.constant"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
    %2 = "stablehlo.dynamic_slice"(%arg0, %1, %arg1, %0) {slice_sizes = array<i64: 1, 1, 1>} : (tensor<1x1x1xi32>, tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<1x1x1xi32>
    %3 = "stablehlo.dynamic_slice"(%2, %arg2, %arg2, %arg3) {slice_sizes = array<i64: 1, 1, 1>} : (tensor<1x1x1xi32>, tensor<ui32>, tensor<ui32>, tensor<ui32>) -> tensor<1x1x1xi32>
    return %3 : tensor<1x1x1xi32>
  }
}
