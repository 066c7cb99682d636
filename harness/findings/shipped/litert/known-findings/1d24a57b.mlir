// tilefuzz repro, format 1
// signature: verifier-error in execute: PATH branch_output->type !=
// signature: first_branch_type (N != N)Node number N (STABLEHLO_CASE)
// signature: failed to prepare.
// target: litert
// build: litert-converter 0.5.0, ai-edge-litert 2.4.1
// options: profile=ttnn-0.81
// arg0: 0.0
// arg1: 0
// arg2: 0
// arg3: 0
// arg4: 0.0
module {
  func.func public @main(%arg0: tensor<1x1xf32>, %arg1: tensor<i32>, %arg2: tensor<i32>, %arg3: tensor<i32>, %arg4: tensor<1x1xf32>) -> (tensor<i32>, tensor<1x1xf32>) {
    %0 = "stablehlo.case"(%arg2) ({
      stablehlo.return %arg1 : tensor<i32>
    }, {
      stablehlo.return %arg3 : tensor<i32>
    }) : (tensor<i32>) -> tensor<i32>
    %1 = "stablehlo.case"(%arg1) ({
      %2 = "stablehlo.minimum"(%arg4, %arg0) : (tensor<1x1xf32>, tensor<1x1xf32>) -> tensor<1x1xf32>
      stablehlo.return %2 : tensor<1x1xf32>
    }) : (tensor<i32>) -> tensor<1x1xf32>
    return %0, %1 : tensor<i32>, tensor<1x1xf32>
  }
}
