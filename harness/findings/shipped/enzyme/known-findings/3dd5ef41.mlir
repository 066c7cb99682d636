// tilefuzz repro, format 1
// signature: compiler-crash in enzyme-hlo/dynamic_slice_elementwise:
// signature: Aborted: LLVM ERROR: Failed to infer result type(s):
// target: enzyme
// build: enzyme-ad 0.0.16
// options: profile=ttnn-0.81
// arg0: 0.0
module {
  func.func public @main(%arg0: tensor<1x1xf32>) -> (tensor<1x1xf32>, tensor<1x1xf32>) {
    %0 = "stablehlo.convert"(%arg0) : (tensor<1x1xf32>) -> tensor<1x1xf32>
    %1 = "stablehlo.constant"() {value = dense<2> : tensor<i32>} : () -> tensor<i32>
    %2 = "stablehlo.constant"() {value = dense<-2> : tensor<i32>} : () -> tensor<i32>
    %3 = "stablehlo.dynamic_slice"(%0, %1, %2) {slice_sizes = array<i64: 1, 1>} : (tensor<1x1xf32>, tensor<i32>, tensor<i32>) -> tensor<1x1xf32>
    %4 = "stablehlo.constant"() {value = dense<2> : tensor<i32>} : () -> tensor<i32>
    %5 = "stablehlo.constant"() {value = dense<130> : tensor<i32>} : () -> tensor<i32>
    %6 = "stablehlo.dynamic_slice"(%0, %4, %5) {slice_sizes = array<i64: 1, 1>} : (tensor<1x1xf32>, tensor<i32>, tensor<i32>) -> tensor<1x1xf32>
    return %6, %3 : tensor<1x1xf32>, tensor<1x1xf32>
  }
}
