// tilefuzz repro, format 1
// signature: wrong-values in ttir-to-ttnn
// signature: [add+div+exp+multiply+neg+typecast bf16]
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 1.0
module {
  func.func @main(%arg0: tensor<1xbf16>) -> tensor<1xf32> {
    %0 = "ttir.typecast"(%arg0) <{conservative_folding = false}> : (tensor<1xbf16>) -> tensor<1xf32>
    %1 = "ttir.neg"(%0) : (tensor<1xf32>) -> tensor<1xf32>
    %2 = "ttir.exp"(%1) : (tensor<1xf32>) -> tensor<1xf32>
    %3 = "ttir.full"() <{fill_value = 1.000000e+00 : f32, shape = array<i32: 1>}> : () -> tensor<1xf32>
    %4 = "ttir.add"(%2, %3) : (tensor<1xf32>, tensor<1xf32>) -> tensor<1xf32>
    %5 = "ttir.div"(%3, %4) : (tensor<1xf32>, tensor<1xf32>) -> tensor<1xf32>
    %6 = "ttir.multiply"(%0, %5) : (tensor<1xf32>, tensor<1xf32>) -> tensor<1xf32>
    return %6 : tensor<1xf32>
  }
}
