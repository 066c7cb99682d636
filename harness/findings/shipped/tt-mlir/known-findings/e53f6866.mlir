// tilefuzz repro, format 1
// signature: wrong-values in convert-ttir-to-ttnn
// signature: [scaled_dot_product_attention_decode i32]
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 0.0*8
// arg1: -1.0 0.0 -0.0*2 0.0*4
// arg2: 0*2
// arg3: 0.0*2 -0.0 1.0
// arg4: 0.0*8
module {
  func.func @main(%arg0: tensor<2x1x2x2xf32>, %arg1: tensor<2x1x2x2xf32>, %arg2: tensor<2xi32>, %arg3: tensor<1x1x2x2xf32>, %arg4: tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32> {
    %0 = "ttir.scaled_dot_product_attention_decode"(%arg4, %arg0, %arg1, %arg3, %arg2) <{is_causal = false, operandSegmentSizes = array<i32: 1, 1, 1, 1, 1, 0>, scale = 1.250000e-01 : f32}> : (tensor<1x2x2x2xf32>, tensor<2x1x2x2xf32>, tensor<2x1x2x2xf32>, tensor<1x1x2x2xf32>, tensor<2xi32>) -> tensor<1x2x2x2xf32>
    return %0 : tensor<1x2x2x2xf32>
  }
}
