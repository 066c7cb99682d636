// tilefuzz repro, format 1
// signature: wrong-values in compiler [reduce-init]
// target: xla
// build: jaxlib 0.10.2
// options: profile=ttnn-0.81 spelling=512
// arg0: 1.0*2048
module {
  func.func @main(%arg0: tensor<2x32x32xf32>) -> tensor<2x32x32xf32> {
    %0 = "ttir.ones"() <{shape = array<i32: 32, 32>}> : () -> tensor<32x32xf32>
    %1 = "ttir.matmul"(%arg0, %0) <{transpose_a = false, transpose_b = false}> : (tensor<2x32x32xf32>, tensor<32x32xf32>) -> tensor<2x32x32xf32>
    %2 = "ttir.relu"(%1) : (tensor<2x32x32xf32>) -> tensor<2x32x32xf32>
    return %2 : tensor<2x32x32xf32>
  }
}
