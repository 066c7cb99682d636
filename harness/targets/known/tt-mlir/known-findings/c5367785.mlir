// tilefuzz repro, format 1
// signature: wrong-values in ttir-to-ttnn [clamp+relu i32 by-clamp]
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81 spelling=128
// arg0: 0
module {
  func.func @main(%arg0: tensor<1xi32>) -> tensor<1xi32> {
    %0 = "ttir.constant"() <{value = dense<2147483647> : tensor<1xi32>}> : () -> tensor<1xi32>
    %1 = "ttir.full"() <{fill_value = -1 : i32, shape = array<i32: 1>}> : () -> tensor<1xi32>
    %2 = "ttir.relu"(%arg0) : (tensor<1xi32>) -> tensor<1xi32>
    %3 = "ttir.clamp_tensor"(%2, %1, %0) : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
    return %3 : tensor<1xi32>
  }
}
