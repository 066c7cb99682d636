// tilefuzz repro, format 1
// signature: compiler-crash in
// signature: enzyme-hlo/transpose_batch_norm_inference: Aborted: LLVM
// signature: ERROR: Failed to infer result type(s):
// target: enzyme
// build: enzyme-ad 0.0.16
// options: profile=ttnn-0.81
// arg0: 0.0*6
// arg1: 0.0*6
// arg2: 0.0*2
// arg3: 0.0*2
// arg4: 0.0*2
// arg5: 0.0*2
module {
  func.func public @main(%arg0: tensor<2x1x3xf32>, %arg1: tensor<2x1x3xf32>, %arg2: tensor<2xf32>, %arg3: tensor<2xf32>, %arg4: tensor<2xf32>, %arg5: tensor<2xf32>) -> tensor<1x3x4xf32> {
    %0 = "stablehlo.batch_norm_inference"(%arg1, %arg2, %arg3, %arg4, %arg5) {epsilon = 9.999900e-01 : f32, feature_index = 0 : i64} : (tensor<2x1x3xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<2x1x3xf32>
    %1 = "stablehlo.concatenate"(%0, %arg0) {dimension = 0 : i64} : (tensor<2x1x3xf32>, tensor<2x1x3xf32>) -> tensor<4x1x3xf32>
    %2 = "stablehlo.transpose"(%1) {permutation = array<i64: 1, 2, 0>} : (tensor<4x1x3xf32>) -> tensor<1x3x4xf32>
    return %2 : tensor<1x3x4xf32>
  }
}
