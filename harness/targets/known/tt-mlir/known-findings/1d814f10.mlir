// tilefuzz repro, format 1
// signature: wrong-values in ttir-to-ttnn [clamp* i32]
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 0
module {
  func.func @main(%arg0: tensor<1xi32>) -> tensor<1xi32> {
    %0 = "ttir.full"() <{fill_value = 2147483647 : i32, shape = array<i32: 1>}> : () -> tensor<1xi32>
    %1 = "ttir.constant"() <{value = dense<-2> : tensor<1xi32>}> : () -> tensor<1xi32>
    %2 = "ttir.clamp_tensor"(%arg0, %1, %0) : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
    %3 = "ttir.clamp_scalar"(%2) <{max = 2147483647 : i32, min = 1 : i32}> : (tensor<1xi32>) -> tensor<1xi32>
    return %3 : tensor<1xi32>
  }
}
