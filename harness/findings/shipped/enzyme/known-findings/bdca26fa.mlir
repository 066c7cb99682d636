// tilefuzz repro, format 1
// signature: wrong-values in enzyme-hlo/greedy_while_loop_batch_fission
// target: enzyme
// build: enzyme-ad 0.0.16
// options: profile=ttnn-0.81
// arg0: 0*8
module {
  func.func public @main(%arg0: tensor<2x2x1x2xi32>) -> tensor<2x2x1x2xi32> {
    %0 = "stablehlo.constant"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
    %1:2 = "stablehlo.while"(%0, %arg0) ({
    ^bb0(%in2: tensor<i32>, %in3: tensor<2x2x1x2xi32>):
      %4 = "stablehlo.constant"() {value = dense<3> : tensor<i32>} : () -> tensor<i32>
      %5 = "stablehlo.compare"(%in2, %4) {comparison_direction = #stablehlo<comparison_direction LT>} : (tensor<i32>, tensor<i32>) -> tensor<i1>
      stablehlo.return %5 : tensor<i1>
    }, {
    ^bb0(%in6: tensor<i32>, %in7: tensor<2x2x1x2xi32>):
      %8 = "stablehlo.broadcast_in_dim"(%in6) {broadcast_dimensions = array<i64>} : (tensor<i32>) -> tensor<2x2x1x2xi32>
      %9 = "stablehlo.constant"() {value = dense<2> : tensor<i32>} : () -> tensor<i32>
      %10 = "stablehlo.add"(%9, %in6) : (tensor<i32>, tensor<i32>) -> tensor<i32>
      stablehlo.return %10, %8 : tensor<i32>, tensor<2x2x1x2xi32>
    }) : (tensor<i32>, tensor<2x2x1x2xi32>) -> (tensor<i32>, tensor<2x2x1x2xi32>)
    return %1#1 : tensor<2x2x1x2xi32>
  }
}
