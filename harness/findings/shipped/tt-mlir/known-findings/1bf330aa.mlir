// tilefuzz repro, format 3
// signature: device-rejects in convert-ttir-to-ttnn: long-rows
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
module {
  func.func public @main(%arg0: tensor<32x1x4x264x64xui32> {ttcore.argument_type = #ttcore.argument_type<input>}, %arg1: tensor<32x1x4x264x64xi32> {ttcore.argument_type = #ttcore.argument_type<parameter>}) -> tensor<32x1x4x264x64xui32> {
    %0:2 = "stablehlo.sort"(%arg0, %arg1) ({
    ^bb0(%in1: tensor<ui32>, %in2: tensor<ui32>, %in3: tensor<i32>, %in4: tensor<i32>):
      %5 = "stablehlo.compare"(%in1, %in2) {comparison_direction = #stablehlo<comparison_direction GT>} : (tensor<ui32>, tensor<ui32>) -> tensor<i1>
      stablehlo.return %5 : tensor<i1>
    }) {dimension = 2 : i64, is_stable = true} : (tensor<32x1x4x264x64xui32>, tensor<32x1x4x264x64xi32>) -> (tensor<32x1x4x264x64xui32>, tensor<32x1x4x264x64xi32>)
    return %0#0 : tensor<32x1x4x264x64xui32>
  }
}
