// tilefuzz repro, format 1
// signature: wrong-values in ttir-to-ttnn [crop rank>4]
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 0.0
module {
  func.func @main(%arg0: tensor<1x1x1x1x1xf32>) -> tensor<1x1x1x2x1xf32> {
    %0 = "ttir.pad"(%arg0) <{padding = array<i32: 0, 0, 0, 0, 0, 0, -1, 2, 0, 0>, value = 2.550000e+02 : f32}> : (tensor<1x1x1x1x1xf32>) -> tensor<1x1x1x2x1xf32>
    return %0 : tensor<1x1x1x2x1xf32>
  }
}
