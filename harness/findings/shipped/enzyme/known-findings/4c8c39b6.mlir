// tilefuzz repro, format 1
// signature: wrong-values in enzyme-hlo/dynamic_slice_dynamic_slice
// target: enzyme
// build: enzyme-ad 0.0.16
// options: profile=ttnn-0.81
// arg0: 0.0*3 -1.0 0.0
// arg1: 1
// arg2: 2
module {
  func.func public @main(%arg0: tensor<5xf32>, %arg1: tensor<i32>, %arg2: tensor<i32>) -> tensor<1xf32> {
    %0 = "stablehlo.dynamic_slice"(%arg0, %arg1) {slice_sizes = array<i64: 1>} : (tensor<5xf32>, tensor<i32>) -> tensor<1xf32>
    %1 = "stablehlo.dynamic_slice"(%0, %arg2) {slice_sizes = array<i64: 1>} : (tensor<1xf32>, tensor<i32>) -> tensor<1xf32>
    return %1 : tensor<1xf32>
  }
}
