// tilefuzz repro, format 1
// signature: device-rejects in apply-workarounds: sink-shape
// target: builtin
// options: profile=ttnn-0.81
// arg0: 0.0
// arg1: 0.0*32
// arg2: 0.0*32
// arg3: 0
// arg4: 0.0
// arg5: 0.5
// arg6: 0
module {
  func.func @main(%arg0: tensor<1x1x1x1xf32>, %arg1: tensor<1x1x32x1xf32>, %arg2: tensor<1x1x32x1xf32>, %arg3: tensor<1x1xi32>, %arg4: tensor<1x1x1x1xf32>, %arg5: tensor<1x1x1x1xf32>, %arg6: tensor<1xi32>) -> tensor<1x1x1x1xf32> {
    %0 = "ttir.paged_scaled_dot_product_attention_decode"(%arg0, %arg1, %arg2, %arg3, %arg4, %arg6, %arg5) <{is_causal = true, operandSegmentSizes = array<i32: 1, 1, 1, 1, 1, 0, 1, 1>, scale = 3.000000e-01 : f32, sliding_window_size = 2 : ui32}> : (tensor<1x1x1x1xf32>, tensor<1x1x32x1xf32>, tensor<1x1x32x1xf32>, tensor<1x1xi32>, tensor<1x1x1x1xf32>, tensor<1xi32>, tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32>
    return %0 : tensor<1x1x1x1xf32>
  }
}
