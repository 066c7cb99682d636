// tilefuzz repro, format 1
// signature: wrong-values in
// signature: ttnn-trace-hoist-transform/to-begin_trace_capture+capture_or_execute_trace
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81 flag.enable_trace=true
// arg0: 0.0
module {
  func.func public @main(%arg0: tensor<f32>) -> tensor<f32> {
    %0 = "stablehlo.constant"() {value = dense<0.000000e+00> : tensor<f32>} : () -> tensor<f32>
    %1 = "stablehlo.constant"() {value = dense<1.000000e+00> : tensor<f32>} : () -> tensor<f32>
    %2 = "stablehlo.constant"() {value = dense<0.000000e+00> : tensor<f32>} : () -> tensor<f32>
    %3:3 = "stablehlo.while"(%0, %arg0, %1) ({
    ^bb0(%in4: tensor<f32>, %in5: tensor<f32>, %in6: tensor<f32>):
      %7 = "stablehlo.constant"() {value = dense<0.000000e+00> : tensor<f32>} : () -> tensor<f32>
      %8 = "stablehlo.compare"(%in4, %7) {comparison_direction = #stablehlo<comparison_direction LE>} : (tensor<f32>, tensor<f32>) -> tensor<i1>
      stablehlo.return %8 : tensor<i1>
    }, {
    ^bb0(%in9: tensor<f32>, %in10: tensor<f32>, %in11: tensor<f32>):
      %12 = "stablehlo.add"(%in10, %in10) : (tensor<f32>, tensor<f32>) -> tensor<f32>
      stablehlo.return %in10, %in11, %12 : tensor<f32>, tensor<f32>, tensor<f32>
    }) : (tensor<f32>, tensor<f32>, tensor<f32>) -> (tensor<f32>, tensor<f32>, tensor<f32>)
    return %3#1 : tensor<f32>
  }
}
