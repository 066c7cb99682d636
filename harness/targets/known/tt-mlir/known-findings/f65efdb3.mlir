// tilefuzz repro, format 1
// signature: verifier-error in ttir-to-ttnn: type of return operand N
// signature: (TYPE) doesn't match function result type (TYPE) in
// signature: function @main
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 0.0*4
module {
  func.func @main(%arg0: tensor<4xf32>) -> tensor<4xf32> {
    %0 = "ttir.full"() <{fill_value = 4.000000e+00 : f32, shape = array<i32: 4>}> : () -> tensor<4xf32>
    %1 = "ttir.sum"(%arg0) <{dim_arg = [0 : i32], keep_dim = false}> : (tensor<4xf32>) -> tensor<f32>
    %2 = "ttir.div"(%1, %0) : (tensor<f32>, tensor<4xf32>) -> tensor<4xf32>
    return %2 : tensor<4xf32>
  }
}
