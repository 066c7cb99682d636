// tilefuzz repro, format 1
// signature: wrong-values in ttir-to-ttnn
// signature: [add+mean+multiply*+rsqrt+typecast* i32]
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 0.0 2.0 0.0
module {
  func.func @main(%arg0: tensor<3xf32>) -> tensor<3xf32> {
    %0 = "ttir.multiply"(%arg0, %arg0) : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
    %1 = "ttir.mean"(%0) <{dim_arg = [0 : i32], keep_dim = true}> : (tensor<3xf32>) -> tensor<1xf32>
    %2 = "ttir.full"() <{fill_value = 4.000000e+00 : f32, shape = array<i32: 1>}> : () -> tensor<1xf32>
    %3 = "ttir.add"(%1, %2) : (tensor<1xf32>, tensor<1xf32>) -> tensor<1xf32>
    %4 = "ttir.typecast"(%3) <{conservative_folding = true}> : (tensor<1xf32>) -> tensor<1xi32>
    %5 = "ttir.typecast"(%4) <{conservative_folding = true}> : (tensor<1xi32>) -> tensor<1xf32>
    %6 = "ttir.rsqrt"(%5) : (tensor<1xf32>) -> tensor<1xf32>
    %7 = "ttir.multiply"(%arg0, %6) : (tensor<3xf32>, tensor<1xf32>) -> tensor<3xf32>
    return %7 : tensor<3xf32>
  }
}
