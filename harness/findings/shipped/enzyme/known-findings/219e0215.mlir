// tilefuzz repro, format 1
// signature: compiler-crash in
// signature: enzyme-hlo/greedy_while_loop_batch_fission: Aborted: LLVM
// signature: ERROR: Element types don't match: ui32 vs i32
// target: enzyme
// build: enzyme-ad 0.0.16
// options: profile=ttnn-0.81
// arg0: 0.0*2
module {
  func.func public @main(%arg0: tensor<1x1x2xf32>) -> tensor<1x1x2xf32> {
    %0 = "stablehlo.constant"() {value = dense<0> : tensor<ui32>} : () -> tensor<ui32>
    %1:2 = "stablehlo.while"(%0, %arg0) ({
    ^bb0(%in2: tensor<ui32>, %in3: tensor<1x1x2xf32>):
      %4 = "stablehlo.constant"() {value = dense<1> : tensor<ui32>} : () -> tensor<ui32>
      %5 = "stablehlo.compare"(%in2, %4) {comparison_direction = #stablehlo<comparison_direction LT>} : (tensor<ui32>, tensor<ui32>) -> tensor<i1>
      stablehlo.return %5 : tensor<i1>
    }, {
    ^bb0(%in6: tensor<ui32>, %in7: tensor<1x1x2xf32>):
      %8 = "stablehlo.convert"(%in6) : (tensor<ui32>) -> tensor<f32>
      %9 = "stablehlo.broadcast_in_dim"(%8) {broadcast_dimensions = array<i64>} : (tensor<f32>) -> tensor<1x1x2xf32>
      %10 = "stablehlo.constant"() {value = dense<2> : tensor<ui32>} : () -> tensor<ui32>
      %11 = "stablehlo.add"(%in6, %10) : (tensor<ui32>, tensor<ui32>) -> tensor<ui32>
      stablehlo.return %11, %9 : tensor<ui32>, tensor<1x1x2xf32>
    }) : (tensor<ui32>, tensor<1x1x2xf32>) -> (tensor<ui32>, tensor<1x1x2xf32>)
    return %1#1 : tensor<1x1x2xf32>
  }
}
