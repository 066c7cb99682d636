// tilefuzz repro, format 1
// signature: compiler-crash in enzyme-hlo/dus_dus_concat: Aborted: LLVM
// signature: ERROR: Failed to infer result type(s):
// target: enzyme
// build: enzyme-ad 0.0.16
// options: profile=ttnn-0.81
// arg0: 0
// arg1: 0
// arg2: 0
module {
  func.func public @main(%arg0: tensor<1xi32>, %arg1: tensor<1xi32>, %arg2: tensor<1xi32>) -> tensor<1xi32> {
    %0 = "stablehlo.constant"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
    %1 = "stablehlo.dynamic_update_slice"(%arg0, %arg2, %0) : (tensor<1xi32>, tensor<1xi32>, tensor<i32>) -> tensor<1xi32>
    %2 = "stablehlo.constant"() {value = dense<2> : tensor<i32>} : () -> tensor<i32>
    %3 = "stablehlo.dynamic_update_slice"(%1, %arg1, %2) : (tensor<1xi32>, tensor<1xi32>, tensor<i32>) -> tensor<1xi32>
    return %3 : tensor<1xi32>
  }
}
