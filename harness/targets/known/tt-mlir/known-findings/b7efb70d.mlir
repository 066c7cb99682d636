// tilefuzz repro, format 1
// signature: wrong-values in ttir-to-ttnn
// signature: [add+mean+multiply+pow+rsqrt+typecast i32]
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 1
module {
  func.func @main(%arg0: tensor<1xi32>) -> tensor<1xf32> {
    %0 = "ttir.full"() <{fill_value = 2.500000e-01 : f32, shape = array<i32: 1>}> : () -> tensor<1xf32>
    %1 = "ttir.full"() <{fill_value = 2.000000e+00 : f32, shape = array<i32>}> : () -> tensor<f32>
    %2 = "ttir.reshape"(%1) <{shape = [1 : i32]}> : (tensor<f32>) -> tensor<1xf32>
    %3 = "ttir.typecast"(%arg0) <{conservative_folding = false}> : (tensor<1xi32>) -> tensor<1xf32>
    %4 = "ttir.pow"(%3, %2) : (tensor<1xf32>, tensor<1xf32>) -> tensor<1xf32>
    %5 = "ttir.mean"(%4) <{dim_arg = [0 : i32], keep_dim = true}> : (tensor<1xf32>) -> tensor<1xf32>
    %6 = "ttir.add"(%0, %5) : (tensor<1xf32>, tensor<1xf32>) -> tensor<1xf32>
    %7 = "ttir.rsqrt"(%6) : (tensor<1xf32>) -> tensor<1xf32>
    %8 = "ttir.multiply"(%3, %7) : (tensor<1xf32>, tensor<1xf32>) -> tensor<1xf32>
    return %8 : tensor<1xf32>
  }
}
