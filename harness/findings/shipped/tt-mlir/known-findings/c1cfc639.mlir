// tilefuzz repro, format 1
// signature: wrong-values in
// signature: ttnn-operation-validation-and-fallback/prod-of-integers
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81 optimization_level=1
// arg0: 1 3*2 5*2 7*2 9*2 11*2 13*2 15*2 17*2 19*2 21*2 23*2 25*2 27*2
// arg0: 29*2 31*2 33
module {
  func.func public @main(%arg0: tensor<32xi32>) -> tensor<i32> {
    %0 = "stablehlo.constant"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
    %1 = "stablehlo.reduce"(%arg0, %0) ({
    ^bb0(%in2: tensor<i32>, %in3: tensor<i32>):
      %4 = "stablehlo.multiply"(%in2, %in3) : (tensor<i32>, tensor<i32>) -> tensor<i32>
      stablehlo.return %4 : tensor<i32>
    }) {dimensions = array<i64: 0>} : (tensor<32xi32>, tensor<i32>) -> tensor<i32>
    return %1 : tensor<i32>
  }
}
