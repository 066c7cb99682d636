// tilefuzz repro, format 1
// signature: wrong-values in convert-stablehlo-to-ttir/custom_call
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 0.0
// arg1: 1.0
module {
  func.func public @main(%arg0: tensor<1x1x1x1xf32>, %arg1: tensor<1x1x1x1xf32>) -> (tensor<1x1x1x1xf32>, tensor<1x1x1x1xf32>) {
    %0 = "stablehlo.custom_call"(%arg0, %arg1) {api_version = 0 : i32, call_target_name = "tt.fill_cache", has_side_effect = false, mhlo.frontend_attributes = {batch_offset = "0"}, output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [], operand_index = 0, operand_tuple_indices = []>]} : (tensor<1x1x1x1xf32>, tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32>
    return %0, %arg0 : tensor<1x1x1x1xf32>, tensor<1x1x1x1xf32>
  }
}
