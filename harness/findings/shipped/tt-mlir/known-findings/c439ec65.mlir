// tilefuzz repro, format 1
// signature: verifier-error in ttnn-layout: 'ttcore.load_cached' op
// signature: Operand type mismatch at index N
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 0
// arg1: 0
// arg2: 0.0
// arg3: 0.0
module {
  func.func public @main(%arg0: tensor<i32> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg1: tensor<i32> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg2: tensor<1x1x1x1x1x1xf32>, %arg3: tensor<1x1x1x1x1x1xf32>) -> (tensor<1x1x1x1x1x1xf32>, tensor<i1>) {
    %0 = "stablehlo.case"(%arg0) ({
      stablehlo.return %arg2 : tensor<1x1x1x1x1x1xf32>
    }, {
      stablehlo.return %arg3 : tensor<1x1x1x1x1x1xf32>
    }) : (tensor<i32>) -> tensor<1x1x1x1x1x1xf32>
    %1 = "stablehlo.compare"(%arg1, %arg0) {comparison_direction = #stablehlo<comparison_direction GE>} : (tensor<i32>, tensor<i32>) -> tensor<i1>
    return %0, %1 : tensor<1x1x1x1x1x1xf32>, tensor<i1>
  }
}
