// tilefuzz repro, format 1
// signature: wrong-values in const-eval-hoist-transform [stablehlo
// signature: convolution+custom_call.tt.paged_fill_cache i32]
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 0.0*32
// arg1: 1.0*32
// arg2: 0
// arg3: 0
// arg4: 1.0
module {
  func.func public @main(%arg0: tensor<1x1x32x1xf32> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg1: tensor<1x1x32x1xf32>, %arg2: tensor<1x1xi32>, %arg3: tensor<1xi32>, %arg4: tensor<1x1x1x1xf32>) -> tensor<1x1x32x1xf32> {
    %0 = "stablehlo.custom_call"(%arg0, %arg1, %arg2, %arg3) {api_version = 0 : i32, call_target_name = "tt.paged_fill_cache", has_side_effect = false, mhlo.frontend_attributes = {has_batch_idx_tensor = "True"}, output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [], operand_index = 0, operand_tuple_indices = []>]} : (tensor<1x1x32x1xf32>, tensor<1x1x32x1xf32>, tensor<1x1xi32>, tensor<1xi32>) -> tensor<1x1x32x1xf32>
    %1 = "stablehlo.convolution"(%0, %arg4) {batch_group_count = 1 : i64, dimension_numbers = #stablehlo.conv<[b, f, 0, 1]x[o, i, 0, 1]->[b, f, 0, 1]>, feature_group_count = 1 : i64, lhs_dilation = array<i64: 1, 1>, padding = dense<[[0, 0], [0, 0]]> : tensor<2x2xi64>, precision_config = [#stablehlo<precision DEFAULT>, #stablehlo<precision DEFAULT>], rhs_dilation = array<i64: 1, 1>, window_reversal = array<i1: false, false>, window_strides = array<i64: 1, 1>} : (tensor<1x1x32x1xf32>, tensor<1x1x1x1xf32>) -> tensor<1x1x32x1xf32>
    return %1 : tensor<1x1x32x1xf32>
  }
}
