// tilefuzz repro, format 1
// signature: wrong-values in ttir-to-ttnn [add+clamp+div i32]
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 2147483647
module {
  func.func @main(%arg0: tensor<1xi32>) -> tensor<1xi32> {
    %0 = "ttir.constant"() <{value = dense<3> : tensor<1xi32>}> : () -> tensor<1xi32>
    %1 = "ttir.add"(%arg0, %0) : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
    %2 = "ttir.clamp_scalar"(%1) <{max = 6 : i32, min = 0 : i32}> : (tensor<1xi32>) -> tensor<1xi32>
    %3 = "ttir.full"() <{fill_value = 6 : i32, shape = array<i32: 1>}> : () -> tensor<1xi32>
    %4 = "ttir.div"(%2, %3) : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
    return %4 : tensor<1xi32>
  }
}
