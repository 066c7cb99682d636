// tilefuzz repro, format 1
// signature: compiler-crash in execute: Segmentation fault [stablehlo
// signature: case* i32]
// target: litert
// build: litert-converter 0.5.0, ai-edge-litert 2.4.1
// options: profile=ttnn-0.81
// arg0: 0
// arg1: 0
// arg2: 0
// arg3: -4
// arg4: 1
// arg5: -2
module {
  func.func public @main(%arg0: tensor<1x1x1x1xi32>, %arg1: tensor<i32>, %arg2: tensor<i32>, %arg3: tensor<1x1x1x1xi32>, %arg4: tensor<1x1x1x1xi32>, %arg5: tensor<1x1x1x1xi32>) -> (tensor<1x1x1x1xi32>, tensor<1x1x1x1xi32>) {
    %0 = "stablehlo.case"(%arg1) ({
      %1 = "stablehlo.maximum"(%arg0, %arg3) : (tensor<1x1x1x1xi32>, tensor<1x1x1x1xi32>) -> tensor<1x1x1x1xi32>
      stablehlo.return %1 : tensor<1x1x1x1xi32>
    }) : (tensor<i32>) -> tensor<1x1x1x1xi32>
    %2 = "stablehlo.case"(%arg2) ({
      stablehlo.return %arg5 : tensor<1x1x1x1xi32>
    }, {
      stablehlo.return %arg4 : tensor<1x1x1x1xi32>
    }, {
      stablehlo.return %arg5 : tensor<1x1x1x1xi32>
    }) : (tensor<i32>) -> tensor<1x1x1x1xi32>
    return %2, %0 : tensor<1x1x1x1xi32>, tensor<1x1x1x1xi32>
  }
}
