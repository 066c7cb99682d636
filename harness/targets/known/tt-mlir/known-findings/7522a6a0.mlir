// tilefuzz repro, format 1
// signature: device-rejects in ttir-to-ttnn: broadcast-high-axis
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 0.0*32
module {
  func.func @main(%arg0: tensor<2x2x2x1x1x2x2xf32>) -> tensor<2x2x2x1x1x2x2xf32> {
    %0 = "ttir.full"() <{fill_value = -4.200000e+01 : f32, shape = array<i32: 2, 2, 2, 1, 1, 2, 2>}> : () -> tensor<2x2x2x1x1x2x2xf32>
    %1 = "ttir.eq"(%0, %arg0) : (tensor<2x2x2x1x1x2x2xf32>, tensor<2x2x2x1x1x2x2xf32>) -> tensor<2x2x2x1x1x2x2xf32>
    return %1 : tensor<2x2x2x1x1x2x2xf32>
  }
}
