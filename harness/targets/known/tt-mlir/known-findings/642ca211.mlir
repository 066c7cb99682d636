// tilefuzz repro, format 1
// signature: wrong-values in ttir-to-ttnn [wrap ui16]
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 166
// arg1: 10
module {
  func.func @main(%arg0: tensor<1xui16>, %arg1: tensor<1xui16>) -> tensor<1xui16> {
    %0 = "ttir.logical_left_shift"(%arg0, %arg1) : (tensor<1xui16>, tensor<1xui16>) -> tensor<1xui16>
    return %0 : tensor<1xui16>
  }
}
