// tilefuzz repro, format 1
// signature: compiler-crash in enzyme-hlo/dynamic_slice_transpose:
// signature: Aborted: LLVM ERROR: Failed to infer result type(s):
// target: enzyme
// build: enzyme-ad 0.0.16
// options: profile=ttnn-0.81
// arg0: 0.0*8
module {
  func.func public @main(%arg0: tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32> {
    %0 = "stablehlo.transpose"(%arg0) {permutation = array<i64: 0, 2, 3, 1>} : (tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32>
    %1 = "stablehlo.constant"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
    %2 = "stablehlo.constant"() {value = dense<-1> : tensor<i32>} : () -> tensor<i32>
    %3 = "stablehlo.dynamic_slice"(%0, %1, %2, %1, %1) {slice_sizes = array<i64: 1, 2, 2, 2>} : (tensor<1x2x2x2xf32>, tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<1x2x2x2xf32>
    return %3 : tensor<1x2x2x2xf32>
  }
}
