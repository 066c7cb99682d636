// A trigger for each fault of today's workloads, under the commit of tt-mlir that fixed its bug.

// 8c424a207b
func.func @rotary_fusion_takes_one_row_table(%arg0: tensor<1x1x32x32xbf16>, %arg1: tensor<1x1x1x32xbf16>, %arg2: tensor<1x1x1x32xbf16>) -> tensor<1x1x32x32xbf16> {
  %0 = "ttir.slice_static"(%arg0) <{begins = [0 : i32, 0 : i32, 0 : i32, 16 : i32], ends = [1 : i32, 1 : i32, 32 : i32, 32 : i32], step = [1 : i32, 1 : i32, 1 : i32, 1 : i32]}> : (tensor<1x1x32x32xbf16>) -> tensor<1x1x32x16xbf16>
  %1 = "ttir.neg"(%0) : (tensor<1x1x32x16xbf16>) -> tensor<1x1x32x16xbf16>
  %2 = "ttir.slice_static"(%arg0) <{begins = [0 : i32, 0 : i32, 0 : i32, 0 : i32], ends = [1 : i32, 1 : i32, 32 : i32, 16 : i32], step = [1 : i32, 1 : i32, 1 : i32, 1 : i32]}> : (tensor<1x1x32x32xbf16>) -> tensor<1x1x32x16xbf16>
  %3 = "ttir.concat"(%1, %2) <{dim = 3 : si32}> : (tensor<1x1x32x16xbf16>, tensor<1x1x32x16xbf16>) -> tensor<1x1x32x32xbf16>
  %4 = "ttir.multiply"(%arg0, %arg1) : (tensor<1x1x32x32xbf16>, tensor<1x1x1x32xbf16>) -> tensor<1x1x32x32xbf16>
  %5 = "ttir.multiply"(%3, %arg2) : (tensor<1x1x32x32xbf16>, tensor<1x1x1x32xbf16>) -> tensor<1x1x32x32xbf16>
  %6 = "ttir.add"(%4, %5) : (tensor<1x1x32x32xbf16>, tensor<1x1x32x32xbf16>) -> tensor<1x1x32x32xbf16>
  return %6 : tensor<1x1x32x32xbf16>
}

// ae363fd519
func.func @rotary_result_not_padded_to_tiles(%arg0: tensor<1x1x3x32xbf16>, %arg1: tensor<1x1x3x32xbf16>, %arg2: tensor<1x1x3x32xbf16>) -> tensor<1x1x3x32xbf16> {
  %0 = "ttir.slice_static"(%arg0) <{begins = [0 : i32, 0 : i32, 0 : i32, 16 : i32], ends = [1 : i32, 1 : i32, 3 : i32, 32 : i32], step = [1 : i32, 1 : i32, 1 : i32, 1 : i32]}> : (tensor<1x1x3x32xbf16>) -> tensor<1x1x3x16xbf16>
  %1 = "ttir.neg"(%0) : (tensor<1x1x3x16xbf16>) -> tensor<1x1x3x16xbf16>
  %2 = "ttir.slice_static"(%arg0) <{begins = [0 : i32, 0 : i32, 0 : i32, 0 : i32], ends = [1 : i32, 1 : i32, 3 : i32, 16 : i32], step = [1 : i32, 1 : i32, 1 : i32, 1 : i32]}> : (tensor<1x1x3x32xbf16>) -> tensor<1x1x3x16xbf16>
  %3 = "ttir.concat"(%1, %2) <{dim = 3 : si32}> : (tensor<1x1x3x16xbf16>, tensor<1x1x3x16xbf16>) -> tensor<1x1x3x32xbf16>
  %4 = "ttir.multiply"(%arg0, %arg1) : (tensor<1x1x3x32xbf16>, tensor<1x1x3x32xbf16>) -> tensor<1x1x3x32xbf16>
  %5 = "ttir.multiply"(%3, %arg2) : (tensor<1x1x3x32xbf16>, tensor<1x1x3x32xbf16>) -> tensor<1x1x3x32xbf16>
  %6 = "ttir.add"(%4, %5) : (tensor<1x1x3x32xbf16>, tensor<1x1x3x32xbf16>) -> tensor<1x1x3x32xbf16>
  return %6 : tensor<1x1x3x32xbf16>
}

// d08e549b8a
func.func @attention_mask_row_not_repeated(%arg0: tensor<1x1x2x32xbf16>, %arg1: tensor<1x1x2x32xbf16>, %arg2: tensor<1x1x2x32xbf16>, %arg3: tensor<1x1x1x2xbf16>) -> tensor<1x1x2x32xbf16> {
  %0 = "ttir.scaled_dot_product_attention"(%arg0, %arg1, %arg2, %arg3) <{is_causal = false, operandSegmentSizes = array<i32: 1, 1, 1, 1, 0>}> : (tensor<1x1x2x32xbf16>, tensor<1x1x2x32xbf16>, tensor<1x1x2x32xbf16>, tensor<1x1x1x2xbf16>) -> tensor<1x1x2x32xbf16>
  return %0 : tensor<1x1x2x32xbf16>
}

// 8f05ad40f4
func.func @decode_mask_not_repeated_for_users(%arg0: tensor<1x2x1x32xbf16>, %arg1: tensor<2x1x4x32xbf16>, %arg2: tensor<2x1x4x32xbf16>, %arg3: tensor<1x1x1x4xbf16>, %arg4: tensor<2xi32>) -> tensor<1x2x1x32xbf16> {
  %0 = "ttir.scaled_dot_product_attention_decode"(%arg0, %arg1, %arg2, %arg3, %arg4) <{is_causal = false, operandSegmentSizes = array<i32: 1, 1, 1, 1, 1, 0>, scale = 2.500000e-01 : f32}> : (tensor<1x2x1x32xbf16>, tensor<2x1x4x32xbf16>, tensor<2x1x4x32xbf16>, tensor<1x1x1x4xbf16>, tensor<2xi32>) -> tensor<1x2x1x32xbf16>
  return %0 : tensor<1x2x1x32xbf16>
}

// c90dc71479
func.func @ragged_heads_sent_to_split_kernel(%arg0: tensor<1x2x6xbf16>) -> (tensor<1x1x2x2xbf16>, tensor<1x1x2x2xbf16>, tensor<1x1x2x2xbf16>) {
  %0:3 = "ttir.split_query_key_value_and_split_heads"(%arg0) <{num_heads = 1 : ui32, transpose_key = false}> : (tensor<1x2x6xbf16>) -> (tensor<1x1x2x2xbf16>, tensor<1x1x2x2xbf16>, tensor<1x1x2x2xbf16>)
  return %0#0, %0#1, %0#2 : tensor<1x1x2x2xbf16>, tensor<1x1x2x2xbf16>, tensor<1x1x2x2xbf16>
}

// 31d92941d0
func.func @qkv_fusion_swaps_key_and_value(%arg0: tensor<1x2x128xbf16>) -> (tensor<1x2x2x32xbf16>, tensor<1x1x2x32xbf16>, tensor<1x1x2x32xbf16>) {
  %0 = "ttir.slice_static"(%arg0) <{begins = [0 : i32, 0 : i32, 0 : i32], ends = [1 : i32, 2 : i32, 64 : i32], step = [1 : i32, 1 : i32, 1 : i32]}> : (tensor<1x2x128xbf16>) -> tensor<1x2x64xbf16>
  %1 = "ttir.reshape"(%0) <{shape = [1 : i32, 2 : i32, 2 : i32, 32 : i32]}> : (tensor<1x2x64xbf16>) -> tensor<1x2x2x32xbf16>
  %2 = "ttir.permute"(%1) <{permutation = array<i64: 0, 2, 1, 3>}> : (tensor<1x2x2x32xbf16>) -> tensor<1x2x2x32xbf16>
  %3 = "ttir.slice_static"(%arg0) <{begins = [0 : i32, 0 : i32, 64 : i32], ends = [1 : i32, 2 : i32, 96 : i32], step = [1 : i32, 1 : i32, 1 : i32]}> : (tensor<1x2x128xbf16>) -> tensor<1x2x32xbf16>
  %4 = "ttir.reshape"(%3) <{shape = [1 : i32, 2 : i32, 1 : i32, 32 : i32]}> : (tensor<1x2x32xbf16>) -> tensor<1x2x1x32xbf16>
  %5 = "ttir.permute"(%4) <{permutation = array<i64: 0, 2, 1, 3>}> : (tensor<1x2x1x32xbf16>) -> tensor<1x1x2x32xbf16>
  %6 = "ttir.slice_static"(%arg0) <{begins = [0 : i32, 0 : i32, 96 : i32], ends = [1 : i32, 2 : i32, 128 : i32], step = [1 : i32, 1 : i32, 1 : i32]}> : (tensor<1x2x128xbf16>) -> tensor<1x2x32xbf16>
  %7 = "ttir.reshape"(%6) <{shape = [1 : i32, 2 : i32, 1 : i32, 32 : i32]}> : (tensor<1x2x32xbf16>) -> tensor<1x2x1x32xbf16>
  %8 = "ttir.permute"(%7) <{permutation = array<i64: 0, 2, 1, 3>}> : (tensor<1x2x1x32xbf16>) -> tensor<1x1x2x32xbf16>
  return %2, %5, %8 : tensor<1x2x2x32xbf16>, tensor<1x1x2x32xbf16>, tensor<1x1x2x32xbf16>
}

// f8e1738dd5
func.func public @attention_composite_keeps_rank_three_mask(%arg0: tensor<1x1x2x32xf32>, %arg1: tensor<1x1x2x32xf32>, %arg2: tensor<1x1x2x32xf32>, %arg3: tensor<1x2x2xf32>) -> tensor<1x1x2x32xf32> {
  %0 = "stablehlo.composite"(%arg0, %arg1, %arg2, %arg3) {composite_attributes = {is_causal = false, scale = 2.500000e-01 : f32}, decomposition = @decomposition0, name = "tenstorrent.scaled_dot_product_attention", version = 0 : i32} : (tensor<1x1x2x32xf32>, tensor<1x1x2x32xf32>, tensor<1x1x2x32xf32>, tensor<1x2x2xf32>) -> tensor<1x1x2x32xf32>
  return %0 : tensor<1x1x2x32xf32>
}
func.func private @decomposition0(%arg0: tensor<1x1x2x32xf32>, %arg1: tensor<1x1x2x32xf32>, %arg2: tensor<1x1x2x32xf32>, %arg3: tensor<1x2x2xf32>) -> tensor<1x1x2x32xf32> {
  %0 = "stablehlo.dot_general"(%arg0, %arg1) {dot_dimension_numbers = #stablehlo.dot<lhs_batching_dimensions = [0, 1], rhs_batching_dimensions = [0, 1], lhs_contracting_dimensions = [3], rhs_contracting_dimensions = [3]>} : (tensor<1x1x2x32xf32>, tensor<1x1x2x32xf32>) -> tensor<1x1x2x2xf32>
  %1 = "stablehlo.constant"() {value = dense<2.500000e-01> : tensor<f32>} : () -> tensor<f32>
  %2 = "stablehlo.broadcast_in_dim"(%1) {broadcast_dimensions = array<i64>} : (tensor<f32>) -> tensor<1x1x2x2xf32>
  %3 = "stablehlo.multiply"(%0, %2) : (tensor<1x1x2x2xf32>, tensor<1x1x2x2xf32>) -> tensor<1x1x2x2xf32>
  %4 = "stablehlo.broadcast_in_dim"(%arg3) {broadcast_dimensions = array<i64: 1, 2, 3>} : (tensor<1x2x2xf32>) -> tensor<1x1x2x2xf32>
  %5 = "stablehlo.add"(%3, %4) : (tensor<1x1x2x2xf32>, tensor<1x1x2x2xf32>) -> tensor<1x1x2x2xf32>
  %6 = "stablehlo.constant"() {value = dense<0xFF800000> : tensor<f32>} : () -> tensor<f32>
  %7 = "stablehlo.reduce"(%5, %6) ({
  ^bb0(%in8: tensor<f32>, %in9: tensor<f32>):
    %10 = "stablehlo.maximum"(%in8, %in9) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    stablehlo.return %10 : tensor<f32>
  }) {dimensions = array<i64: 3>} : (tensor<1x1x2x2xf32>, tensor<f32>) -> tensor<1x1x2xf32>
  %11 = "stablehlo.reshape"(%7) : (tensor<1x1x2xf32>) -> tensor<1x1x2x1xf32>
  %12 = "stablehlo.broadcast_in_dim"(%11) {broadcast_dimensions = array<i64: 0, 1, 2, 3>} : (tensor<1x1x2x1xf32>) -> tensor<1x1x2x2xf32>
  %13 = "stablehlo.subtract"(%5, %12) : (tensor<1x1x2x2xf32>, tensor<1x1x2x2xf32>) -> tensor<1x1x2x2xf32>
  %14 = "stablehlo.exponential"(%13) : (tensor<1x1x2x2xf32>) -> tensor<1x1x2x2xf32>
  %15 = "stablehlo.constant"() {value = dense<0.000000e+00> : tensor<f32>} : () -> tensor<f32>
  %16 = "stablehlo.reduce"(%14, %15) ({
  ^bb0(%in17: tensor<f32>, %in18: tensor<f32>):
    %19 = "stablehlo.add"(%in17, %in18) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    stablehlo.return %19 : tensor<f32>
  }) {dimensions = array<i64: 3>} : (tensor<1x1x2x2xf32>, tensor<f32>) -> tensor<1x1x2xf32>
  %20 = "stablehlo.reshape"(%16) : (tensor<1x1x2xf32>) -> tensor<1x1x2x1xf32>
  %21 = "stablehlo.broadcast_in_dim"(%20) {broadcast_dimensions = array<i64: 0, 1, 2, 3>} : (tensor<1x1x2x1xf32>) -> tensor<1x1x2x2xf32>
  %22 = "stablehlo.divide"(%14, %21) : (tensor<1x1x2x2xf32>, tensor<1x1x2x2xf32>) -> tensor<1x1x2x2xf32>
  %23 = "stablehlo.dot_general"(%22, %arg2) {dot_dimension_numbers = #stablehlo.dot<lhs_batching_dimensions = [0, 1], rhs_batching_dimensions = [0, 1], lhs_contracting_dimensions = [3], rhs_contracting_dimensions = [2]>} : (tensor<1x1x2x2xf32>, tensor<1x1x2x32xf32>) -> tensor<1x1x2x32xf32>
  return %23 : tensor<1x1x2x32xf32>
}

// 8a05e4d860
func.func public @attention_call_drops_sliding_window(%arg0: tensor<1x1x4x32xbf16>, %arg1: tensor<1x1x4x32xbf16>, %arg2: tensor<1x1x4x32xbf16>) -> tensor<1x1x4x32xbf16> {
  %0 = "stablehlo.custom_call"(%arg0, %arg1, %arg2) {call_target_name = "tt.scaled_dot_product_attention", has_side_effect = false, mhlo.frontend_attributes = {is_causal = "True", sliding_window_size = "2"}} : (tensor<1x1x4x32xbf16>, tensor<1x1x4x32xbf16>, tensor<1x1x4x32xbf16>) -> tensor<1x1x4x32xbf16>
  return %0 : tensor<1x1x4x32xbf16>
}

// 4b04007737
func.func @fill_cache_takes_all_users_at_once(%arg0: tensor<2x1x32x32xbf16>, %arg1: tensor<2x1x32x32xbf16>) -> tensor<2x1x32x32xbf16> {
  "ttir.fill_cache"(%arg0, %arg1) <{batch_offset = 0 : i32}> : (tensor<2x1x32x32xbf16>, tensor<2x1x32x32xbf16>) -> ()
  return %arg0 : tensor<2x1x32x32xbf16>
}

// bd24772164
func.func @cache_argument_forced_row_major(%arg0: tensor<1x1x32x32xbf16> {ttcore.argument_type = #ttcore.argument_type<input>}, %arg1: tensor<1x1x1x32xbf16>, %arg2: tensor<1xi32>) -> tensor<1x1x32x32xbf16> {
  "ttir.update_cache"(%arg0, %arg1, %arg2) <{batch_offset = 0 : i32}> : (tensor<1x1x32x32xbf16>, tensor<1x1x1x32xbf16>, tensor<1xi32>) -> ()
  return %arg0 : tensor<1x1x32x32xbf16>
}

// bb1deb417c
func.func @optimizer_skips_paged_update_operands(%arg0: tensor<2x1x32x32xbf16>, %arg1: tensor<1x2x1x32xbf16>, %arg2: tensor<2xi32>) -> tensor<2x1x32x32xbf16> {
  "ttir.paged_update_cache"(%arg0, %arg1, %arg2) <{share_cache = false}> : (tensor<2x1x32x32xbf16>, tensor<1x2x1x32xbf16>, tensor<2xi32>) -> ()
  return %arg0 : tensor<2x1x32x32xbf16>
}

// 9148531f06
func.func @paged_update_input_on_any_grid(%arg0: tensor<2x1x32x32xbf16>, %arg1: tensor<1x2x1x32xbf16>, %arg2: tensor<2xi32>) -> tensor<2x1x32x32xbf16> {
  "ttir.paged_update_cache"(%arg0, %arg1, %arg2) <{share_cache = false}> : (tensor<2x1x32x32xbf16>, tensor<1x2x1x32xbf16>, tensor<2xi32>) -> ()
  return %arg0 : tensor<2x1x32x32xbf16>
}

// cd7084bc73
func.func @optimizer_asserts_page_table(%arg0: tensor<2x1x32x32xbf16>, %arg1: tensor<1x2x1x32xbf16>, %arg2: tensor<2xi32>) -> tensor<2x1x32x32xbf16> {
  "ttir.paged_update_cache"(%arg0, %arg1, %arg2) <{share_cache = false}> : (tensor<2x1x32x32xbf16>, tensor<1x2x1x32xbf16>, tensor<2xi32>) -> ()
  return %arg0 : tensor<2x1x32x32xbf16>
}

// 0c64835d46
func.func @sort_indices_keep_declared_dtype(%arg0: tensor<1x4xbf16>) -> (tensor<1x4xbf16>, tensor<1x4xi32>) {
  %0:2 = "ttir.sort"(%arg0) <{descending = false, dim = -1 : si32, stable = true}> : (tensor<1x4xbf16>) -> (tensor<1x4xbf16>, tensor<1x4xi32>)
  return %0#0, %0#1 : tensor<1x4xbf16>, tensor<1x4xi32>
}

// ab596da229
func.func @long_sort_indices_stay_ui16(%arg0: tensor<1x32769xbf16>) -> (tensor<1x32769xbf16>, tensor<1x32769xi32>) {
  %0:2 = "ttir.sort"(%arg0) <{descending = false, dim = -1 : si32, stable = true}> : (tensor<1x32769xbf16>) -> (tensor<1x32769xbf16>, tensor<1x32769xi32>)
  return %0#0, %0#1 : tensor<1x32769xbf16>, tensor<1x32769xi32>
}

// addf7c827d
func.func @f32_sort_not_cast(%arg0: tensor<1x4xf32>) -> (tensor<1x4xf32>, tensor<1x4xi32>) {
  %0:2 = "ttir.sort"(%arg0) <{descending = false, dim = -1 : si32, stable = true}> : (tensor<1x4xf32>) -> (tensor<1x4xf32>, tensor<1x4xi32>)
  return %0#0, %0#1 : tensor<1x4xf32>, tensor<1x4xi32>
}

// 16002bf568
func.func @topk_workaround_skipped_by_optimizer(%arg0: tensor<1x4xbf16>) -> (tensor<1x2xbf16>, tensor<1x2xi32>) {
  %0:2 = "ttir.topk"(%arg0) <{dim = -1 : i32, k = 2 : i32, largest = true, sorted = true}> : (tensor<1x4xbf16>) -> (tensor<1x2xbf16>, tensor<1x2xi32>)
  return %0#0, %0#1 : tensor<1x2xbf16>, tensor<1x2xi32>
}

// 6817eb3206
func.func @optimizer_reverts_first_result_only(%arg0: tensor<1x4xbf16>) -> (tensor<1x4xbf16>, tensor<1x4xi32>) {
  %0:2 = "ttir.sort"(%arg0) <{descending = false, dim = -1 : si32, stable = true}> : (tensor<1x4xbf16>) -> (tensor<1x4xbf16>, tensor<1x4xi32>)
  return %0#0, %0#1 : tensor<1x4xbf16>, tensor<1x4xi32>
}

// 04aafba95e
func.func @matmul_with_activation_sharded(%arg0: tensor<32x32xbf16>, %arg1: tensor<32x32xbf16>) -> tensor<32x32xbf16> {
  %0 = "ttir.matmul"(%arg0, %arg1) <{transpose_a = false, transpose_b = false}> : (tensor<32x32xbf16>, tensor<32x32xbf16>) -> tensor<32x32xbf16>
  %1 = "ttir.silu"(%0) : (tensor<32x32xbf16>) -> tensor<32x32xbf16>
  %2 = "ttir.neg"(%1) : (tensor<32x32xbf16>) -> tensor<32x32xbf16>
  return %2 : tensor<32x32xbf16>
}

// ffcd984f85
func.func @bfp8_conversion_asserts_bf16(%arg0: tensor<2x2xf32>, %arg1: tensor<2x2xf32> {ttcore.argument_type = #ttcore.argument_type<parameter>}) -> tensor<2x2xf32> {
  %0 = "ttir.matmul"(%arg0, %arg1) <{transpose_a = false, transpose_b = false}> : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}

// 62d980a866
func.func @declined_rotary_fusion_fails_compilation(%x: tensor<1x1x32x32xbf16>, %cos: tensor<1x1x32x32xbf16>, %sin: tensor<1x1x32x32xbf16>) -> tensor<1x1x32x32xbf16> {
  %0 = "ttir.slice_static"(%x) <{begins = [0 : i32, 0 : i32, 0 : i32, 16 : i32], ends = [1 : i32, 1 : i32, 32 : i32, 32 : i32], step = [1 : i32, 1 : i32, 1 : i32, 1 : i32]}> : (tensor<1x1x32x32xbf16>) -> tensor<1x1x32x16xbf16>
  %1 = "ttir.neg"(%0) : (tensor<1x1x32x16xbf16>) -> tensor<1x1x32x16xbf16>
  %2 = "ttir.slice_static"(%x) <{begins = [0 : i32, 0 : i32, 0 : i32, 0 : i32], ends = [1 : i32, 1 : i32, 32 : i32, 16 : i32], step = [1 : i32, 1 : i32, 1 : i32, 1 : i32]}> : (tensor<1x1x32x32xbf16>) -> tensor<1x1x32x16xbf16>
  %3 = "ttir.concat"(%1, %2) <{dim = 3 : si32}> : (tensor<1x1x32x16xbf16>, tensor<1x1x32x16xbf16>) -> tensor<1x1x32x32xbf16>
  %4 = "ttir.multiply"(%x, %cos) : (tensor<1x1x32x32xbf16>, tensor<1x1x32x32xbf16>) -> tensor<1x1x32x32xbf16>
  %5 = "ttir.multiply"(%3, %sin) : (tensor<1x1x32x32xbf16>, tensor<1x1x32x32xbf16>) -> tensor<1x1x32x32xbf16>
  %6 = "ttir.add"(%4, %5) : (tensor<1x1x32x32xbf16>, tensor<1x1x32x32xbf16>) -> tensor<1x1x32x32xbf16>
  return %6 : tensor<1x1x32x32xbf16>
}

// c11808dc62
func.func @rotary_tables_must_share_a_memory(%x: tensor<1x1x32x64xbf16>, %cos: tensor<1x1x32x64xbf16>, %sin: tensor<1x1x32x64xbf16>) -> tensor<1x1x32x64xbf16> {
  %0 = "ttir.slice_static"(%x) <{begins = [0 : i32, 0 : i32, 0 : i32, 32 : i32], ends = [1 : i32, 1 : i32, 32 : i32, 64 : i32], step = [1 : i32, 1 : i32, 1 : i32, 1 : i32]}> : (tensor<1x1x32x64xbf16>) -> tensor<1x1x32x32xbf16>
  %1 = "ttir.neg"(%0) : (tensor<1x1x32x32xbf16>) -> tensor<1x1x32x32xbf16>
  %2 = "ttir.slice_static"(%x) <{begins = [0 : i32, 0 : i32, 0 : i32, 0 : i32], ends = [1 : i32, 1 : i32, 32 : i32, 32 : i32], step = [1 : i32, 1 : i32, 1 : i32, 1 : i32]}> : (tensor<1x1x32x64xbf16>) -> tensor<1x1x32x32xbf16>
  %3 = "ttir.concat"(%1, %2) <{dim = 3 : si32}> : (tensor<1x1x32x32xbf16>, tensor<1x1x32x32xbf16>) -> tensor<1x1x32x64xbf16>
  %4 = "ttir.multiply"(%x, %cos) : (tensor<1x1x32x64xbf16>, tensor<1x1x32x64xbf16>) -> tensor<1x1x32x64xbf16>
  %5 = "ttir.multiply"(%3, %sin) : (tensor<1x1x32x64xbf16>, tensor<1x1x32x64xbf16>) -> tensor<1x1x32x64xbf16>
  %6 = "ttir.add"(%4, %5) : (tensor<1x1x32x64xbf16>, tensor<1x1x32x64xbf16>) -> tensor<1x1x32x64xbf16>
  return %6 : tensor<1x1x32x64xbf16>
}

// 0cd797d81d
func.func @long_topk_indices_stay_ui16(%x: tensor<1x65505xbf16>) -> tensor<1x2xbf16> {
  %values, %indices = "ttir.topk"(%x) <{k = 2 : i32, dim = -1 : i32, largest = true, sorted = true}> : (tensor<1x65505xbf16>) -> (tensor<1x2xbf16>, tensor<1x2xi32>)
  return %values : tensor<1x2xbf16>
}
