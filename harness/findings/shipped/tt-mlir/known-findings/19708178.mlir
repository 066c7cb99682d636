// tilefuzz repro, format 1
// signature: wrong-values in
// signature: ttnn-trace-hoist-transform/to-begin_trace_capture+capture_or_execute_trace-of-integers
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81 flag.enable_trace=true
// arg0: 0
module {
  func.func public @main(%arg0: tensor<i32>) -> tensor<i32> {
    %0 = "stablehlo.constant"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
    %1 = "stablehlo.constant"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
    %2 = "stablehlo.constant"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
    %3:3 = "stablehlo.while"(%0, %arg0, %1) ({
    ^bb0(%in4: tensor<i32>, %in5: tensor<i32>, %in6: tensor<i32>):
      %7 = "stablehlo.constant"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
      %8 = "stablehlo.compare"(%in4, %7) {comparison_direction = #stablehlo<comparison_direction LE>} : (tensor<i32>, tensor<i32>) -> tensor<i1>
      stablehlo.return %8 : tensor<i1>
    }, {
    ^bb0(%in9: tensor<i32>, %in10: tensor<i32>, %in11: tensor<i32>):
      %12 = "stablehlo.add"(%in10, %in10) : (tensor<i32>, tensor<i32>) -> tensor<i32>
      stablehlo.return %in10, %in11, %12 : tensor<i32>, tensor<i32>, tensor<i32>
    }) : (tensor<i32>, tensor<i32>, tensor<i32>) -> (tensor<i32>, tensor<i32>, tensor<i32>)
    return %3#1 : tensor<i32>
  }
}
