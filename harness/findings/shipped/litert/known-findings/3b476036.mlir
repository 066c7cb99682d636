// tilefuzz repro, format 1
// signature: verifier-error in execute: PATH begin->type != size->type
// signature: (INT64 != INT32)Node number N (SLICE) failed to prepare.
// target: litert
// build: litert-converter 0.5.0, ai-edge-litert 2.4.1
// options: profile=ttnn-0.81
// arg0: 0.0*2
// arg1: 0
// arg2: 0
// arg3: 0
module {
  func.func public @main(%arg0: tensor<1x1x2xf32>, %arg1: tensor<i64>, %arg2: tensor<i64>, %arg3: tensor<i64>) -> tensor<1x1x1xf32> {
    %0 = "stablehlo.dynamic_slice"(%arg0, %arg1, %arg2, %arg3) {slice_sizes = array<i64: 1, 1, 1>} : (tensor<1x1x2xf32>, tensor<i64>, tensor<i64>, tensor<i64>) -> tensor<1x1x1xf32>
    return %0 : tensor<1x1x1xf32>
  }
}
