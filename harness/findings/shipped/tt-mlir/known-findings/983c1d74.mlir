// tilefuzz repro, format 1
// signature: wrong-values in
// signature: ttnn-operation-validation-and-fallback/reshape-of-integers
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81 optimization_level=1
// arg0: 0*131063 -4 0*4
module {
  func.func public @main(%arg0: tensor<4x32767xi32>) -> tensor<4x1xi32> {
    %0:2 = "chlo.top_k"(%arg0) {k = 1 : i64} : (tensor<4x32767xi32>) -> (tensor<4x1xi32>, tensor<4x1xi32>)
    return %0#1 : tensor<4x1xi32>
  }
}
