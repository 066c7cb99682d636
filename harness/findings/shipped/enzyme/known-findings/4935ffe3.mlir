// tilefuzz repro, format 1
// signature: verifier-error in enzyme-hlo/dus_slice_simplify: type of
// signature: return operand N (TYPE) doesn't match function result type
// signature: (TYPE) in function @main
// target: enzyme
// build: enzyme-ad 0.0.16
// options: profile=ttnn-0.81
// arg0: 0*36
// arg1: 0*42
module {
  func.func public @main(%arg0: tensor<6x6xi32>, %arg1: tensor<6x7xi32>) -> tensor<2x6xi32> {
    %0 = "stablehlo.constant"() {value = dense<2> : tensor<i32>} : () -> tensor<i32>
    %1 = "stablehlo.constant"() {value = dense<6> : tensor<i32>} : () -> tensor<i32>
    %2 = "stablehlo.dynamic_update_slice"(%arg1, %arg0, %0, %1) : (tensor<6x7xi32>, tensor<6x6xi32>, tensor<i32>, tensor<i32>) -> tensor<6x7xi32>
    %3 = "stablehlo.slice"(%2) {limit_indices = array<i64: 3, 7>, start_indices = array<i64: 0, 1>, strides = array<i64: 2, 1>} : (tensor<6x7xi32>) -> tensor<2x6xi32>
    return %3 : tensor<2x6xi32>
  }
}
