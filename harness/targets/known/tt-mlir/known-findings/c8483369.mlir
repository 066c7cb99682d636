// tilefuzz repro, format 1
// signature: wrong-values in ttir-to-ttnn
// signature: [add+mean+multiply+pow+rsqrt+typecast* i32]
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 5.75
module {
  func.func @main(%arg0: tensor<1xf32>) -> tensor<1xf32> {
    %0 = "ttir.full"() <{fill_value = 1.000000e-05 : f32, shape = array<i32>}> : () -> tensor<f32>
    %1 = "ttir.constant"() <{value = dense<2.000000e+00> : tensor<1xf32>}> : () -> tensor<1xf32>
    %2 = "ttir.pow"(%arg0, %1) : (tensor<1xf32>, tensor<1xf32>) -> tensor<1xf32>
    %3 = "ttir.mean"(%2) <{dim_arg = [0 : i32], keep_dim = true}> : (tensor<1xf32>) -> tensor<1xf32>
    %4 = "ttir.add"(%3, %0) : (tensor<1xf32>, tensor<f32>) -> tensor<1xf32>
    %5 = "ttir.rsqrt"(%4) : (tensor<1xf32>) -> tensor<1xf32>
    %6 = "ttir.typecast"(%arg0) <{conservative_folding = false}> : (tensor<1xf32>) -> tensor<1xi32>
    %7 = "ttir.typecast"(%6) <{conservative_folding = false}> : (tensor<1xi32>) -> tensor<1xf32>
    %8 = "ttir.multiply"(%7, %5) : (tensor<1xf32>, tensor<1xf32>) -> tensor<1xf32>
    return %8 : tensor<1xf32>
  }
}
