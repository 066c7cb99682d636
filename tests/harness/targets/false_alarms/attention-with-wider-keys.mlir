// tilefuzz repro, format 1
// signature: wrong-values in codegen [scaled_dot_product_attention f64]
// target: xla
// build: jaxlib 0.10.2
// options: profile=ttnn-0.81
// arg0: -5.0*32
// arg1: 0.0*12 0.1440950185060501 0.5902814269065857 -7.843053817749023
// arg1: -0.1757483333349228
// arg2: 1.0*16
module {
  func.func @main(%arg0: tensor<1x4x2x4xf32>, %arg1: tensor<1x2x2x4xf64>, %arg2: tensor<1x2x2x4xf64>) -> tensor<1x4x2x4xf32> {
    %0 = "ttir.scaled_dot_product_attention"(%arg0, %arg1, %arg2) <{is_causal = true, operandSegmentSizes = array<i32: 1, 1, 1, 0, 0>, scale = 2.500000e-01 : f32}> : (tensor<1x4x2x4xf32>, tensor<1x2x2x4xf64>, tensor<1x2x2x4xf64>) -> tensor<1x4x2x4xf32>
    return %0 : tensor<1x4x2x4xf32>
  }
}
