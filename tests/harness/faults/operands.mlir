// A trigger for each fault in lookups, operands and the use of L1, under the commit of tt-mlir that fixed its bug.

// 7a7bead26c
func.func @edge_pad_gather_repeats_first_row_at_back(%x: tensor<3x2xf32>) -> tensor<4x2xf32> {
  %at = "stablehlo.constant"() <{value = dense<[0, 1, 2, 2]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %0 = "stablehlo.gather"(%x, %at) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1, 2>}> : (tensor<3x2xf32>, tensor<4xi32>) -> tensor<4x2xf32>
  return %0 : tensor<4x2xf32>
}

// f8e65c41d2
func.func @edge_pad_gather_matches_without_row_zero(%x: tensor<3x2xf32>) -> tensor<4x2xf32> {
  %at = "stablehlo.constant"() <{value = dense<[1, 2, 2, 2]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %0 = "stablehlo.gather"(%x, %at) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1, 2>}> : (tensor<3x2xf32>, tensor<4xi32>) -> tensor<4x2xf32>
  return %0 : tensor<4x2xf32>
}

// f5a9928bc5
func.func @signed_gather_index_not_cast(%x: tensor<3x2xf32>, %at: tensor<4x2xi32>) -> tensor<4x2xf32> {
  %0 = "ttir.gather"(%x, %at) <{dim = 0 : i32}> : (tensor<3x2xf32>, tensor<4x2xi32>) -> tensor<4x2xf32>
  return %0 : tensor<4x2xf32>
}

// e4106e36e5
func.func @dynamic_slice_left_tiled(%x: tensor<4x3xf32>, %row: tensor<i32>, %column: tensor<i32>) -> tensor<2x2xf32> {
  %0 = "stablehlo.dynamic_slice"(%x, %row, %column) <{slice_sizes = array<i64: 2, 2>}> : (tensor<4x3xf32>, tensor<i32>, tensor<i32>) -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}

// cad4698a51
func.func @topk_indices_sized_by_power_of_two(%x: tensor<1x32769xbf16>) -> tensor<1x2xbf16> {
  %values, %indices = "ttir.topk"(%x) <{k = 2 : i32, dim = -1 : i32, largest = true, sorted = true}> : (tensor<1x32769xbf16>) -> (tensor<1x2xbf16>, tensor<1x2xi32>)
  return %values : tensor<1x2xbf16>
}

// 7cdaf43513
func.func @ragged_concat_of_long_columns_overflows_l1(%x: tensor<175008x1xf32>) -> tensor<175008x2xf32> {
  %0 = "ttir.concat"(%x, %x) <{dim = 1 : si32}> : (tensor<175008x1xf32>, tensor<175008x1xf32>) -> tensor<175008x2xf32>
  return %0 : tensor<175008x2xf32>
}

// d1a07d38b4
func.func @slice_of_long_rows_overflows_l1(%x: tensor<2x175008xf32>) -> tensor<1x175008xf32> {
  %0 = "ttir.slice_static"(%x) <{begins = [1 : i32, 0 : i32], ends = [2 : i32, 175008 : i32], step = [1 : i32, 1 : i32]}> : (tensor<2x175008xf32>) -> tensor<1x175008xf32>
  return %0 : tensor<1x175008xf32>
}

// c17390b5ad
func.func @joined_heads_overflow_l1(%x: tensor<1x22x2x512xbf16>) -> tensor<1x2x11264xbf16> {
  %0 = "ttir.concatenate_heads"(%x) : (tensor<1x22x2x512xbf16>) -> tensor<1x2x11264xbf16>
  return %0 : tensor<1x2x11264xbf16>
}

// 2bd6701849
func.func @paged_decode_of_wide_heads_overflows_l1(%query: tensor<1x1x1x256xbf16>, %key: tensor<1x1x32x256xbf16>, %value: tensor<1x1x32x256xbf16>, %pages: tensor<1x1xi32>, %out: tensor<1x1x1x256xbf16>, %at: tensor<1xi32>) -> tensor<1x1x1x256xbf16> {
  %0 = "ttir.paged_scaled_dot_product_attention_decode"(%query, %key, %value, %pages, %out, %at) <{is_causal = true, operandSegmentSizes = array<i32: 1, 1, 1, 1, 1, 0, 1, 0>}> : (tensor<1x1x1x256xbf16>, tensor<1x1x32x256xbf16>, tensor<1x1x32x256xbf16>, tensor<1x1xi32>, tensor<1x1x1x256xbf16>, tensor<1xi32>) -> tensor<1x1x1x256xbf16>
  return %0 : tensor<1x1x1x256xbf16>
}

// 474c68a30e
func.func @block_sharded_matmul_on_one_line_of_cores(%a: tensor<2x3xbf16>, %b: tensor<3x64xbf16>) -> tensor<2x64xbf16> {
  %0 = "ttir.matmul"(%a, %b) : (tensor<2x3xbf16>, tensor<3x64xbf16>) -> tensor<2x64xbf16>
  %1 = "ttir.neg"(%0) : (tensor<2x64xbf16>) -> tensor<2x64xbf16>
  return %1 : tensor<2x64xbf16>
}

// 39e98bcbd6
func.func @spilled_paged_update_input_not_resharded(%cache: tensor<2x1x32x32xbf16>, %x: tensor<1x2x1x32xbf16>, %at: tensor<2xi32>, %y: tensor<2x512xbf16>) -> (tensor<2x1x32x32xbf16>, tensor<2x512xbf16>) {
  %new = "ttir.neg"(%x) : (tensor<1x2x1x32xbf16>) -> tensor<1x2x1x32xbf16>
  %wide = "ttir.softmax"(%y) <{dimension = 1 : si32, numericStable = true}> : (tensor<2x512xbf16>) -> tensor<2x512xbf16>
  "ttir.paged_update_cache"(%cache, %new, %at) <{share_cache = false}> : (tensor<2x1x32x32xbf16>, tensor<1x2x1x32xbf16>, tensor<2xi32>) -> ()
  return %cache, %wide : tensor<2x1x32x32xbf16>, tensor<2x512xbf16>
}

// f70657687e
func.func @decode_keys_placed_in_l1(%query: tensor<1x1x1x32xbf16>, %x: tensor<1x1x32x32xbf16>, %value: tensor<1x1x32x32xbf16>, %at: tensor<1xi32>) -> tensor<1x1x1x32xbf16> {
  %key = "ttir.neg"(%x) : (tensor<1x1x32x32xbf16>) -> tensor<1x1x32x32xbf16>
  %0 = "ttir.scaled_dot_product_attention_decode"(%query, %key, %value, %at) <{is_causal = true, operandSegmentSizes = array<i32: 1, 1, 1, 0, 1, 0>}> : (tensor<1x1x1x32xbf16>, tensor<1x1x32x32xbf16>, tensor<1x1x32x32xbf16>, tensor<1xi32>) -> tensor<1x1x1x32xbf16>
  return %0 : tensor<1x1x1x32xbf16>
}

// bafde2dedc
func.func @cache_write_not_counted_as_last_use(%cache: tensor<1x1x32x32xbf16>, %x: tensor<1x1x32x32xbf16>, %y: tensor<2x512xbf16>) -> (tensor<1x1x32x32xbf16>, tensor<2x512xbf16>) {
  %new = "ttir.neg"(%x) : (tensor<1x1x32x32xbf16>) -> tensor<1x1x32x32xbf16>
  %wide = "ttir.softmax"(%y) <{dimension = 1 : si32, numericStable = true}> : (tensor<2x512xbf16>) -> tensor<2x512xbf16>
  "ttir.fill_cache"(%cache, %new) <{batch_offset = 0 : i32}> : (tensor<1x1x32x32xbf16>, tensor<1x1x32x32xbf16>) -> ()
  return %cache, %wide : tensor<1x1x32x32xbf16>, tensor<2x512xbf16>
}

// 142346d369
func.func @linear_declared_without_rank_of_bias(%a: tensor<2x3xf32>, %b: tensor<3x4xf32>, %bias: tensor<1x1x4xf32>) -> tensor<1x2x4xf32> {
  %0 = "ttir.linear"(%a, %b, %bias) : (tensor<2x3xf32>, tensor<3x4xf32>, tensor<1x1x4xf32>) -> tensor<1x2x4xf32>
  return %0 : tensor<1x2x4xf32>
}

// 6f471191c1
func.func @batched_matmul_result_sharded(%a: tensor<2x2x3xbf16>, %b: tensor<2x3x4xbf16>) -> tensor<2x2x4xbf16> {
  %0 = "ttir.matmul"(%a, %b) : (tensor<2x2x3xbf16>, tensor<2x3x4xbf16>) -> tensor<2x2x4xbf16>
  %1 = "ttir.neg"(%0) : (tensor<2x2x4xbf16>) -> tensor<2x2x4xbf16>
  return %1 : tensor<2x2x4xbf16>
}

// 8a964d3cf8
func.func @embedding_gradient_indices_keep_rank_one(%at: tensor<32xi32>, %table: tensor<8x32xbf16>, %gradient: tensor<32x32xbf16>) -> tensor<8x32xbf16> {
  %0 = "ttir.embedding_backward"(%at, %table, %gradient) : (tensor<32xi32>, tensor<8x32xbf16>, tensor<32x32xbf16>) -> tensor<8x32xbf16>
  return %0 : tensor<8x32xbf16>
}

// 1f4a571bc8
func.func @f32_sparsity_read_as_half_words(%a: tensor<1x2x32x32xbf16>, %b: tensor<1x2x32x32xbf16>, %sparsity: tensor<1x1x1x2xf32>) -> tensor<1x2x32x32xbf16> {
  %0 = "ttir.sparse_matmul"(%a, %b, %sparsity) <{is_input_a_sparse = true, is_input_b_sparse = false}> : (tensor<1x2x32x32xbf16>, tensor<1x2x32x32xbf16>, tensor<1x1x1x2xf32>) -> tensor<1x2x32x32xbf16>
  return %0 : tensor<1x2x32x32xbf16>
}

// d7345b6def
func.func public @group_norm_composite_keeps_rank_three(%x: tensor<1x2x4xf32>) -> tensor<1x2x4xf32> {
  %0 = "stablehlo.composite"(%x) {composite_attributes = {channel_dim = 1 : i64, epsilon = 1.0e-05 : f32, num_groups = 2 : i64}, decomposition = @a_group_for_each_channel, name = "tenstorrent.group_norm", version = 0 : i32} : (tensor<1x2x4xf32>) -> tensor<1x2x4xf32>
  return %0 : tensor<1x2x4xf32>
}
func.func private @a_group_for_each_channel(%x: tensor<1x2x4xf32>) -> tensor<1x2x4xf32> {
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %count = stablehlo.constant dense<4.0> : tensor<1x2x4xf32>
  %epsilon = stablehlo.constant dense<1.0e-05> : tensor<1x2x4xf32>
  %0 = stablehlo.reduce(%x init: %zero) applies stablehlo.add across dimensions = [2] : (tensor<1x2x4xf32>, tensor<f32>) -> tensor<1x2xf32>
  %1 = stablehlo.broadcast_in_dim %0, dims = [0, 1] : (tensor<1x2xf32>) -> tensor<1x2x4xf32>
  %mean = stablehlo.divide %1, %count : tensor<1x2x4xf32>
  %centred = stablehlo.subtract %x, %mean : tensor<1x2x4xf32>
  %2 = stablehlo.multiply %centred, %centred : tensor<1x2x4xf32>
  %3 = stablehlo.reduce(%2 init: %zero) applies stablehlo.add across dimensions = [2] : (tensor<1x2x4xf32>, tensor<f32>) -> tensor<1x2xf32>
  %4 = stablehlo.broadcast_in_dim %3, dims = [0, 1] : (tensor<1x2xf32>) -> tensor<1x2x4xf32>
  %variance = stablehlo.divide %4, %count : tensor<1x2x4xf32>
  %5 = stablehlo.add %variance, %epsilon : tensor<1x2x4xf32>
  %6 = stablehlo.rsqrt %5 : tensor<1x2x4xf32>
  %7 = stablehlo.multiply %centred, %6 : tensor<1x2x4xf32>
  return %7 : tensor<1x2x4xf32>
}

// 8ad446616f
func.func @untilized_in_l1_on_the_way_to_dram(%x: tensor<1x8192xbf16>) -> tensor<1x8193xbf16> {
  %0 = "ttir.abs"(%x) : (tensor<1x8192xbf16>) -> tensor<1x8192xbf16>
  %1 = "ttir.pad"(%0) <{padding = array<i32: 0, 0, 1, 0>, value = 0.0 : f32}> : (tensor<1x8192xbf16>) -> tensor<1x8193xbf16>
  return %1 : tensor<1x8193xbf16>
}

// 4947247989
func.func @ui16_copied_between_memories(%x: tensor<2x8xbf16>) -> tensor<2x2xi32> {
  %values, %indices = "ttir.topk"(%x) <{k = 2 : i32, dim = -1 : i32, largest = true, sorted = true}> : (tensor<2x8xbf16>) -> (tensor<2x2xbf16>, tensor<2x2xi32>)
  return %indices : tensor<2x2xi32>
}

// d15054431f
func.func @rms_norm_scratch_underrated(%x: tensor<2x64xbf16>) -> tensor<2x64xbf16> {
  %0 = "ttir.rms_norm"(%x) <{epsilon = 9.99999974E-6 : f32, normalized_shape = array<i64: 64>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (tensor<2x64xbf16>) -> tensor<2x64xbf16>
  return %0 : tensor<2x64xbf16>
}

// e1ed34338a
func.func @prod_sees_tile_padding(%x: tensor<2x3xf32>) -> tensor<2xf32> {
  %0 = "ttir.prod"(%x) <{dim_arg = [1 : i32], keep_dim = false}> : (tensor<2x3xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// e5bdbcd7b5
func.func @ui8_comparison_not_widened(%x: tensor<4x8xui8>, %y: tensor<4x8xui8>) -> tensor<4x8xi1> {
  %0 = stablehlo.compare LT, %x, %y : (tensor<4x8xui8>, tensor<4x8xui8>) -> tensor<4x8xi1>
  return %0 : tensor<4x8xi1>
}

// 4645bda6f9
func.func @argmax_axis_not_moved_last(%x: tensor<3x4xf32>) -> tensor<4xi32> {
  %0 = "ttir.argmax"(%x) <{dim_arg = [0 : i32], keep_dim = false}> : (tensor<3x4xf32>) -> tensor<4xi32>
  return %0 : tensor<4xi32>
}

// 4e0480eeb7
func.func @untilized_before_unshard(%at: tensor<4xi32>, %table: tensor<3x32xbf16>) -> tensor<4x32xbf16> {
  %0 = "ttir.neg"(%table) : (tensor<3x32xbf16>) -> tensor<3x32xbf16>
  %1 = "ttir.embedding"(%at, %0) : (tensor<4xi32>, tensor<3x32xbf16>) -> tensor<4x32xbf16>
  return %1 : tensor<4x32xbf16>
}

// a9496850f7
func.func @where_of_mixed_broadcasts_multiplies(%keep: tensor<4x1xi1>, %x: tensor<4x6xf32>) -> tensor<4x6xf32> {
  %least = "ttir.constant"() <{value = dense<0xFF800000> : tensor<1x1xf32>}> : () -> tensor<1x1xf32>
  %0 = "ttir.where"(%keep, %x, %least) : (tensor<4x1xi1>, tensor<4x6xf32>, tensor<1x1xf32>) -> tensor<4x6xf32>
  return %0 : tensor<4x6xf32>
}

// f79b88dc49
func.func @optimizer_expects_floats_from_integer_clamp(%x: tensor<2x3xi32>) -> tensor<2x3xi32> {
  %0 = "ttir.clamp_scalar"(%x) <{min = -1 : i32, max = 2 : i32}> : (tensor<2x3xi32>) -> tensor<2x3xi32>
  return %0 : tensor<2x3xi32>
}

// 55f12fe7ca
func.func @empty_inner_axis_breaks_layout(%past: tensor<1x0x7xf32>, %new: tensor<1x2x7xf32>) -> tensor<1x2x7xf32> {
  %0 = "ttir.concat"(%past, %new) <{dim = 1 : si32}> : (tensor<1x0x7xf32>, tensor<1x2x7xf32>) -> tensor<1x2x7xf32>
  return %0 : tensor<1x2x7xf32>
}

// 550898e703
func.func @integer_clamp_gets_float_limits(%x: tensor<2x3xi32>) -> tensor<2x3xi32> {
  %0 = "ttir.clamp_scalar"(%x) <{min = -1 : i32, max = 2 : i32}> : (tensor<2x3xi32>) -> tensor<2x3xi32>
  return %0 : tensor<2x3xi32>
}

// ef7e5c3782
func.func @conv3d_weights_flattened_without_permute(%x: tensor<1x2x2x2x3xbf16>, %w: tensor<5x3x2x1x1xbf16>) -> tensor<1x1x2x2x5xbf16> {
  %0 = "ttir.conv3d"(%x, %w) <{groups = 1 : i32, padding = array<i32: 0, 0, 0>, stride = array<i32: 1, 1, 1>}> : (tensor<1x2x2x2x3xbf16>, tensor<5x3x2x1x1xbf16>) -> tensor<1x1x2x2x5xbf16>
  return %0 : tensor<1x1x2x2x5xbf16>
}

// 43224d99c2
func.func @conv3d_depth_padding_not_split_off(%x: tensor<1x3x3x3x2xbf16>, %w: tensor<32x2x1x1x1xbf16>) -> tensor<1x5x3x3x32xbf16> {
  %0 = "ttir.conv3d"(%x, %w) <{groups = 1 : i32, padding = array<i32: 1, 0, 0>, stride = array<i32: 1, 1, 1>}> : (tensor<1x3x3x3x2xbf16>, tensor<32x2x1x1x1xbf16>) -> tensor<1x5x3x3x32xbf16>
  return %0 : tensor<1x5x3x3x32xbf16>
}

// 3daca9665e
func.func @conv3d_output_channels_not_padded(%x: tensor<1x2x2x2x3xbf16>, %w: tensor<48x3x1x1x1xbf16>) -> tensor<1x2x2x2x48xbf16> {
  %0 = "ttir.conv3d"(%x, %w) <{groups = 1 : i32, padding = array<i32: 0, 0, 0>, stride = array<i32: 1, 1, 1>}> : (tensor<1x2x2x2x3xbf16>, tensor<48x3x1x1x1xbf16>) -> tensor<1x2x2x2x48xbf16>
  return %0 : tensor<1x2x2x2x48xbf16>
}

// 94b254aade
func.func @empty_scatter_not_folded(%x: tensor<3x2xf32>, %at: tensor<0x2xi32>, %new: tensor<0x2xf32>) -> tensor<3x2xf32> {
  %0 = "ttir.scatter"(%x, %at, %new) <{dim = 0 : i32, scatter_reduce_type = #ttcore.reduce_type<invalid>}> : (tensor<3x2xf32>, tensor<0x2xi32>, tensor<0x2xf32>) -> tensor<3x2xf32>
  return %0 : tensor<3x2xf32>
}

// ce5e8bc216
func.func @split_linear_add_lacks_rank_of_bias(%a: tensor<2x3xf32>, %b: tensor<3x4xf32>, %bias: tensor<1x2x4xf32>) -> tensor<1x2x4xf32> {
  %0 = "ttir.matmul"(%a, %b) : (tensor<2x3xf32>, tensor<3x4xf32>) -> tensor<2x4xf32>
  %1 = "ttir.reshape"(%0) <{shape = [1 : i32, 2 : i32, 4 : i32]}> : (tensor<2x4xf32>) -> tensor<1x2x4xf32>
  %2 = "ttir.add"(%1, %bias) : (tensor<1x2x4xf32>, tensor<1x2x4xf32>) -> tensor<1x2x4xf32>
  return %2 : tensor<1x2x4xf32>
}

// 1125cd6cfd
func.func @linear_declared_with_rank_of_bias(%a: tensor<2x3xf32>, %b: tensor<3x4xf32>, %bias: tensor<1x1x4xf32>) -> tensor<1x2x4xf32> {
  %0 = "ttir.matmul"(%a, %b) : (tensor<2x3xf32>, tensor<3x4xf32>) -> tensor<2x4xf32>
  %1 = "ttir.reshape"(%0) <{shape = [1 : i32, 2 : i32, 4 : i32]}> : (tensor<2x4xf32>) -> tensor<1x2x4xf32>
  %2 = "ttir.add"(%1, %bias) : (tensor<1x2x4xf32>, tensor<1x1x4xf32>) -> tensor<1x2x4xf32>
  return %2 : tensor<1x2x4xf32>
}

// 586844dc19
func.func @linear_split_lacks_silu(%a: tensor<2x3xf32>, %b: tensor<3x4xf32>, %bias: tensor<2x4xf32>) -> tensor<2x4xf32> {
  %0 = "ttir.linear"(%a, %b, %bias) : (tensor<2x3xf32>, tensor<3x4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
  %1 = "ttir.silu"(%0) : (tensor<2x4xf32>) -> tensor<2x4xf32>
  return %1 : tensor<2x4xf32>
}
