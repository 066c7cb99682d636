// tilefuzz repro, format 1
// signature: wrong-values in while-loop-trip-count-annotator [stablehlo
// signature: while.batch_norm_training ui32]
// target: xla
// build: jaxlib 0.10.2
// options: profile=ttnn-0.81
// arg0: 0.0*21 -0.0 0.0*39 -0.0 0.0 4.0
// arg1: 1.0*32
// arg2: 0.0*32
module {
  func.func public @main(%arg0: tensor<1x1x2x32xf32>, %arg1: tensor<32xf32>, %arg2: tensor<32xf32>) -> tensor<1x1x2x32xf32> {
    %0 = "stablehlo.constant"() {value = dense<4294967287> : tensor<ui32>} : () -> tensor<ui32>
    %1 = "stablehlo.constant"() {value = dense<4294967282> : tensor<ui32>} : () -> tensor<ui32>
    %2:2 = "stablehlo.while"(%0, %arg0) ({
    ^bb0(%in3: tensor<ui32>, %in4: tensor<1x1x2x32xf32>):
      %5 = "stablehlo.compare"(%in3, %1) {comparison_direction = #stablehlo<comparison_direction GT>} : (tensor<ui32>, tensor<ui32>) -> tensor<i1>
      stablehlo.return %5 : tensor<i1>
    }, {
    ^bb0(%in6: tensor<ui32>, %in7: tensor<1x1x2x32xf32>):
      %8:3 = "stablehlo.batch_norm_training"(%in7, %arg1, %arg2) {epsilon = 4.000000e+00 : f32, feature_index = 3 : i64} : (tensor<1x1x2x32xf32>, tensor<32xf32>, tensor<32xf32>) -> (tensor<1x1x2x32xf32>, tensor<32xf32>, tensor<32xf32>)
      %9 = "stablehlo.constant"() {value = dense<1> : tensor<ui32>} : () -> tensor<ui32>
      %10 = "stablehlo.subtract"(%in6, %9) : (tensor<ui32>, tensor<ui32>) -> tensor<ui32>
      stablehlo.return %10, %8#0 : tensor<ui32>, tensor<1x1x2x32xf32>
    }) : (tensor<ui32>, tensor<1x1x2x32xf32>) -> (tensor<ui32>, tensor<1x1x2x32xf32>)
    return %2#1 : tensor<1x1x2x32xf32>
  }
}
