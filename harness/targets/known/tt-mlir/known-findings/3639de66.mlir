// tilefuzz repro, format 1
// signature: wrong-values in convert-ttir-to-ttnn
// signature: [scaled_dot_product_attention_decode]
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 0.0*8
// arg1: 0.0*16
// arg2: 0.0*15 3.0
// arg3: 0*2
// arg4: 0.0*3 -4.0
module {
  func.func @main(%arg0: tensor<1x2x2x2xf32>, %arg1: tensor<2x2x2x2xf32>, %arg2: tensor<2x2x2x2xf32>, %arg3: tensor<2xi32>, %arg4: tensor<1x1x2x2xf32>) -> tensor<1x2x2x2xf32> {
    %0 = "ttir.scaled_dot_product_attention_decode"(%arg0, %arg1, %arg2, %arg4, %arg3) <{is_causal = false, operandSegmentSizes = array<i32: 1, 1, 1, 1, 1, 0>, scale = 2.500000e-01 : f32}> : (tensor<1x2x2x2xf32>, tensor<2x2x2x2xf32>, tensor<2x2x2x2xf32>, tensor<1x1x2x2xf32>, tensor<2xi32>) -> tensor<1x2x2x2xf32>
    return %0 : tensor<1x2x2x2xf32>
  }
}
