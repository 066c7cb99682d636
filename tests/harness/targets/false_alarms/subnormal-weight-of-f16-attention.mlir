// tilefuzz repro, format 1
// signature: wrong-values in
// signature: ttnn-decomposition/to-add+ge+get_device+lt+matmul+multiply+softmax+subtract+where
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 0.0*354 0.25 -1.5 1.75 2.75 -3.75 7.0 -1.75 3.5 1.75 3.75 1.0
// arg0: 3.0 3.75 -1.25 6.75 -1.25 2.75 4.75 -2.0 4.5 -2.5 -6.25 -2.75
// arg0: -6.0 3.25 -3.25 -4.75 0.25 6.0 -6.0 4.25 0.0*127
// arg1: 0.0*38 -0.0 0.0*13 -0.0 0.0*17 -0.0 0.0*6 -0.0 0.0*58 -0.0
// arg1: 0.0*30 -0.0 0.0*5 -0.0 0.0*46 -0.0 0.0*37 -4.0 2.0*2 -2.0 -3.0
// arg1: 4.0 -4.0 -7.0*2 -1.0 -4.0 -2.0 -6.0 4.0 -4.0 -1.0 -3.0 -1.0 6.0
// arg1: -6.0*2 -4.0 7.0 3.0 -4.0 7.0 3.0 -1.0 -3.0 4.0 -1.0 -0.0 6.0
// arg1: 3.0 4.0 -2.0 1.0 -6.0 7.0 -3.0*2 -0.0 -4.0 -5.0 -6.0 6.0 7.0
// arg1: -5.0 -2.0 -4.0 -3.0 2.0 4.0 -4.0 -7.0 7.0 5.0 -0.0 4.0 -0.0
// arg1: -2.0 -0.0 -7.0 2.0 5.0 -2.0 4.0 -6.0 7.0 4.0*2 -3.0 7.0 -6.0
// arg1: 1.0 -2.0 1.0 2.0*2 -5.0 7.0 -2.0 -3.0 -2.0 2.0 -7.0 -2.0*3 -4.0
// arg1: 2.0 -2.0 5.0 7.0 -5.0 6.0 2.0 1.0 0.0 -3.0 4.0 5.0 -6.0 -2.0
// arg1: -5.0 -2.0 -1.0 5.0 3.0 -7.0 4.0 2.0 -6.0 5.0 -2.0 1.0 -4.0 5.0
// arg1: 6.0 -4.0 -6.0 2.0 1.0 -0.0 -3.0 7.0 0.0*11 -0.0 0.0*14 -0.0
// arg1: 0.0*57 -0.0 0.0 -0.0 0.0*21 -0.0*2 0.0*18
// arg2: 0.0*14 -0.0 0.0*47 -0.0 0.0*19 -0.0 0.0*41 -0.0 0.0*20 -0.0
// arg2: 0.0*36 -0.0 0.0*19 -0.0 0.0*20 -0.0 0.0*28 -0.0*2 0.0*7 -0.0
// arg2: 0.0*22 -0.0 0.0*23 -0.0 0.0*12 -0.0 0.0*52 -3.0 6.0 0.0*12 -0.0
// arg2: 0.0*37 -0.0 0.0*5 -0.0 0.0*9 -0.0 0.0*4 -0.0 0.0*5 -0.0 0.0*8
// arg2: -0.0 0.0*49
module {
  func.func public @main(%arg0: tensor<1x1x16x32xf16>, %arg1: tensor<1x1x16x32xf16>, %arg2: tensor<1x1x16x32xf16>) -> tensor<1x1x16x32xf16> {
    %0 = "stablehlo.custom_call"(%arg0, %arg1, %arg2) {api_version = 0 : i32, call_target_name = "tt.scaled_dot_product_attention", has_side_effect = false, mhlo.frontend_attributes = {has_attention_mask = "False", has_attention_sink = "False", is_causal = "True", scale = "0.25", sliding_window_size = "2"}} : (tensor<1x1x16x32xf16>, tensor<1x1x16x32xf16>, tensor<1x1x16x32xf16>) -> tensor<1x1x16x32xf16>
    return %0 : tensor<1x1x16x32xf16>
  }
}
