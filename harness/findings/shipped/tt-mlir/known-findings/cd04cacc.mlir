// tilefuzz repro, format 1
// signature: device-rejects in ttnn-decomposition: mixed-inputs
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 0.0
// arg1: 0.0
// arg2: 0.0
// arg3: 0.0
module {
  func.func public @main(%arg0: tensor<1x1x1x1xf32>, %arg1: tensor<1x1x1x1xf32>, %arg2: tensor<1x1x1x1xbf16>, %arg3: tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xbf16> {
    %0 = "stablehlo.custom_call"(%arg2, %arg0, %arg3, %arg1) {api_version = 0 : i32, call_target_name = "tt.scaled_dot_product_attention", has_side_effect = false, mhlo.frontend_attributes = {has_attention_mask = "False", has_attention_sink = "True", is_causal = "True", scale = "0.125"}} : (tensor<1x1x1x1xbf16>, tensor<1x1x1x1xf32>, tensor<1x1x1x1xf32>, tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xbf16>
    return %0 : tensor<1x1x1x1xbf16>
  }
}
