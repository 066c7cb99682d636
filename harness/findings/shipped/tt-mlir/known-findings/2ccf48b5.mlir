// tilefuzz repro, format 1
// signature: verifier-error in stablehlo-aggressive-simplification:
// signature: type of return operand N (TYPE) doesn't match function
// signature: result type (TYPE) in function @main
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 0
// arg1: 0.0
// arg2: 1.0
module {
  func.func public @main(%arg0: tensor<1xi32>, %arg1: tensor<1xbf16>, %arg2: tensor<bf16>) -> tensor<1xf32> {
    %0 = "stablehlo.constant"() {value = dense<-1> : tensor<i32>} : () -> tensor<i32>
    %1:2 = "stablehlo.reduce"(%arg0, %arg1, %0, %arg2) ({
    ^bb0(%in2: tensor<i32>, %in3: tensor<f32>, %in4: tensor<i32>, %in5: tensor<f32>):
      %6 = "stablehlo.and"(%in2, %in4) : (tensor<i32>, tensor<i32>) -> tensor<i32>
      %7 = "stablehlo.multiply"(%in3, %in5) : (tensor<f32>, tensor<f32>) -> tensor<f32>
      stablehlo.return %6, %7 : tensor<i32>, tensor<f32>
    }) {dimensions = array<i64>} : (tensor<1xi32>, tensor<1xbf16>, tensor<i32>, tensor<bf16>) -> (tensor<1xi32>, tensor<1xf32>)
    return %1#1 : tensor<1xf32>
  }
}
