// A trigger for each fault of the importer, of kernels' limits and of scalars, under the commit of tt-mlir that fixed its bug.

// 6d27eedfdf
func.func @scatter_that_keeps_operand_overwrites(%x: tensor<4x3xf32>, %at: tensor<1x1xi32>, %new: tensor<1x3xf32>) -> tensor<4x3xf32> {
  %0 = "stablehlo.scatter"(%x, %at, %new) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
  ^bb0(%old: tensor<f32>, %update: tensor<f32>):
    stablehlo.return %old : tensor<f32>
  }) : (tensor<4x3xf32>, tensor<1x1xi32>, tensor<1x3xf32>) -> tensor<4x3xf32>
  return %0 : tensor<4x3xf32>
}

// 0592f22671
func.func @embedding_gradient_keeps_rank_four(%at: tensor<1x32xi32>, %table: tensor<8x32xbf16>, %gradient: tensor<1x32x32xbf16>) -> tensor<4x32xbf16> {
  %0 = "ttir.embedding_backward"(%at, %table, %gradient) : (tensor<1x32xi32>, tensor<8x32xbf16>, tensor<1x32x32xbf16>) -> tensor<8x32xbf16>
  %1 = "ttir.slice_static"(%0) <{begins = [0 : i32, 0 : i32], ends = [4 : i32, 32 : i32], step = [1 : i32, 1 : i32]}> : (tensor<8x32xbf16>) -> tensor<4x32xbf16>
  return %1 : tensor<4x32xbf16>
}

// 4c59710167
func.func @wide_grouped_conv_not_split(%x: tensor<1x1x1x4098xbf16>, %weight: tensor<4098x1x1x1xbf16>) -> tensor<1x1x1x4098xbf16> {
  %0 = "ttir.conv2d"(%x, %weight) <{stride = 1 : i32, padding = 0 : i32, dilation = 1 : i32, groups = 4098 : i32}> : (tensor<1x1x1x4098xbf16>, tensor<4098x1x1x1xbf16>) -> tensor<1x1x1x4098xbf16>
  return %0 : tensor<1x1x1x4098xbf16>
}

// bb71bc74a0
func.func @ragged_group_norm_not_decomposed(%x: tensor<1x1x5x32xbf16>) -> tensor<1x1x5x32xbf16> {
  %0 = "ttir.group_norm"(%x) <{num_groups = 2 : i64, epsilon = 1.0e-05 : f32, channel_dim = 3 : i64, operandSegmentSizes = array<i32: 1, 0, 0, 0>}> : (tensor<1x1x5x32xbf16>) -> tensor<1x1x5x32xbf16>
  return %0 : tensor<1x1x5x32xbf16>
}

// 7fc4cc3e32
func.func @paged_decode_refuses_wider_query(%query: tensor<1x1x1x32xf32>, %key: tensor<1x1x32x32xbf16>, %value: tensor<1x1x32x32xbf16>, %pages: tensor<1x1xi32>, %out: tensor<1x1x1x32xf32>, %at: tensor<1xi32>) -> tensor<1x1x1x32xf32> {
  %0 = "ttir.paged_scaled_dot_product_attention_decode"(%query, %key, %value, %pages, %out, %at) <{is_causal = true, operandSegmentSizes = array<i32: 1, 1, 1, 1, 1, 0, 1, 0>}> : (tensor<1x1x1x32xf32>, tensor<1x1x32x32xbf16>, tensor<1x1x32x32xbf16>, tensor<1x1xi32>, tensor<1x1x1x32xf32>, tensor<1xi32>) -> tensor<1x1x1x32xf32>
  return %0 : tensor<1x1x1x32xf32>
}

// b49bb1d015
func.func @sampling_result_always_signed(%values: tensor<2x32xbf16>, %tokens: tensor<2x32xi32>, %k: tensor<2xui32>, %p: tensor<2xbf16>, %temp: tensor<2xbf16>) -> tensor<2xui32> {
  %0 = "ttir.sampling"(%values, %tokens, %k, %p, %temp) : (tensor<2x32xbf16>, tensor<2x32xi32>, tensor<2xui32>, tensor<2xbf16>, tensor<2xbf16>) -> tensor<2xui32>
  return %0 : tensor<2xui32>
}

// 59c01bfffd
func.func @matmul_absorbs_broadcast_of_heads(%x: tensor<2x3x4x5xbf16>, %y: tensor<2x1x5x4xbf16>) -> tensor<2x3x4x4xbf16> {
  %0 = "ttir.broadcast"(%y) <{broadcast_dimensions = array<i64: 1, 3, 1, 1>}> : (tensor<2x1x5x4xbf16>) -> tensor<2x3x5x4xbf16>
  %1 = "ttir.matmul"(%x, %0) : (tensor<2x3x4x5xbf16>, tensor<2x3x5x4xbf16>) -> tensor<2x3x4x4xbf16>
  return %1 : tensor<2x3x4x4xbf16>
}

// 1ead25fea2
func.func @optimizer_reads_last_axis_of_scalar(%x: tensor<f32>) -> tensor<f32> {
  %0 = "ttir.abs"(%x) : (tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}

// 5c23fec002
func.func @scatter_indices_aligned_by_trailing_ones(%x: tensor<3x5xf32>, %at: tensor<2x1xi32>, %new: tensor<3x2xf32>) -> tensor<3x5xf32> {
  %0 = "stablehlo.scatter"(%x, %at, %new) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [0], inserted_window_dims = [1], scatter_dims_to_operand_dims = [1], index_vector_dim = 1>}> ({
  ^bb0(%old: tensor<f32>, %update: tensor<f32>):
    %sum = stablehlo.add %old, %update : tensor<f32>
    stablehlo.return %sum : tensor<f32>
  }) : (tensor<3x5xf32>, tensor<2x1xi32>, tensor<3x2xf32>) -> tensor<3x5xf32>
  return %0 : tensor<3x5xf32>
}

// 2f063346f3
func.func @integer_gather_via_bf16_embedding(%table: tensor<6x4xi32>, %at: tensor<5x1xi32>) -> tensor<5x4xi32> {
  %0 = "stablehlo.gather"(%table, %at) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1, 4>}> : (tensor<6x4xi32>, tensor<5x1xi32>) -> tensor<5x4xi32>
  return %0 : tensor<5x4xi32>
}

// 9d4c2cb587
func.func @edge_pad_gather_counts_single_row_twice(%x: tensor<1x4xf32>) -> tensor<3x4xf32> {
  %at = stablehlo.constant dense<0> : tensor<3x1xi32>
  %0 = "stablehlo.gather"(%x, %at) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1, 4>}> : (tensor<1x4xf32>, tensor<3x1xi32>) -> tensor<3x4xf32>
  return %0 : tensor<3x4xf32>
}

// e9481ede6a
func.func @argmax_start_without_defining_op(%x: tensor<2x5xf32>, %least: tensor<f32>) -> tensor<2xi32> {
  %at = stablehlo.iota dim = 1 : tensor<2x5xi32>
  %first = stablehlo.constant dense<0> : tensor<i32>
  %0:2 = "stablehlo.reduce"(%x, %at, %least, %first) ({
  ^bb0(%a: tensor<f32>, %i: tensor<i32>, %b: tensor<f32>, %j: tensor<i32>):
    %ge = stablehlo.compare GE, %a, %b : (tensor<f32>, tensor<f32>) -> tensor<i1>
    %eq = stablehlo.compare EQ, %a, %b : (tensor<f32>, tensor<f32>) -> tensor<i1>
    %value = stablehlo.select %ge, %a, %b : tensor<i1>, tensor<f32>
    %lower = stablehlo.minimum %i, %j : tensor<i32>
    %winner = stablehlo.select %ge, %i, %j : tensor<i1>, tensor<i32>
    %index = stablehlo.select %eq, %lower, %winner : tensor<i1>, tensor<i32>
    stablehlo.return %value, %index : tensor<f32>, tensor<i32>
  }) {dimensions = array<i64: 1>} : (tensor<2x5xf32>, tensor<2x5xi32>, tensor<f32>, tensor<i32>) -> (tensor<2xf32>, tensor<2xi32>)
  return %0#1 : tensor<2xi32>
}

// 7d36233e35
func.func public @attention_composite_keeps_rank_three_query(%q: tensor<1x2x32xf32>, %k: tensor<1x2x32xf32>, %v: tensor<1x2x32xf32>) -> tensor<1x2x32xf32> {
  %0 = "stablehlo.composite"(%q, %k, %v) {composite_attributes = {is_causal = false, scale = 2.500000e-01 : f32}, decomposition = @one_head, name = "tenstorrent.scaled_dot_product_attention", version = 0 : i32} : (tensor<1x2x32xf32>, tensor<1x2x32xf32>, tensor<1x2x32xf32>) -> tensor<1x2x32xf32>
  return %0 : tensor<1x2x32xf32>
}
func.func private @one_head(%q: tensor<1x2x32xf32>, %k: tensor<1x2x32xf32>, %v: tensor<1x2x32xf32>) -> tensor<1x2x32xf32> {
  %0 = stablehlo.dot_general %q, %k, batching_dims = [0] x [0], contracting_dims = [2] x [2] : (tensor<1x2x32xf32>, tensor<1x2x32xf32>) -> tensor<1x2x2xf32>
  %scale = stablehlo.constant dense<2.500000e-01> : tensor<1x2x2xf32>
  %scores = stablehlo.multiply %0, %scale : tensor<1x2x2xf32>
  %least = stablehlo.constant dense<0xFF800000> : tensor<f32>
  %1 = stablehlo.reduce(%scores init: %least) applies stablehlo.maximum across dimensions = [2] : (tensor<1x2x2xf32>, tensor<f32>) -> tensor<1x2xf32>
  %2 = stablehlo.broadcast_in_dim %1, dims = [0, 1] : (tensor<1x2xf32>) -> tensor<1x2x2xf32>
  %3 = stablehlo.subtract %scores, %2 : tensor<1x2x2xf32>
  %4 = stablehlo.exponential %3 : tensor<1x2x2xf32>
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %5 = stablehlo.reduce(%4 init: %zero) applies stablehlo.add across dimensions = [2] : (tensor<1x2x2xf32>, tensor<f32>) -> tensor<1x2xf32>
  %6 = stablehlo.broadcast_in_dim %5, dims = [0, 1] : (tensor<1x2xf32>) -> tensor<1x2x2xf32>
  %weights = stablehlo.divide %4, %6 : tensor<1x2x2xf32>
  %7 = stablehlo.dot_general %weights, %v, batching_dims = [0] x [0], contracting_dims = [2] x [1] : (tensor<1x2x2xf32>, tensor<1x2x32xf32>) -> tensor<1x2x32xf32>
  return %7 : tensor<1x2x32xf32>
}

// 9f06802f54
func.func @unsigned_start_read_as_signed(%x: tensor<4x4xui32>) -> tensor<2x2xui32> {
  %zero = stablehlo.constant dense<0> : tensor<ui32>
  %0 = "stablehlo.reduce_window"(%x, %zero) ({
  ^bb0(%a: tensor<ui32>, %b: tensor<ui32>):
    %most = stablehlo.maximum %a, %b : tensor<ui32>
    stablehlo.return %most : tensor<ui32>
  }) {window_dimensions = array<i64: 2, 2>, window_strides = array<i64: 2, 2>} : (tensor<4x4xui32>, tensor<ui32>) -> tensor<2x2xui32>
  return %0 : tensor<2x2xui32>
}

// 7afdc6711f
func.func @conv3d_channel_block_overflows_l1(%x: tensor<1x2x16x16x3xbf16>, %w: tensor<2x3x2x16x16xbf16>) -> tensor<1x1x1x1x2xbf16> {
  %0 = "ttir.conv3d"(%x, %w) <{groups = 1 : i32, padding = array<i32: 0, 0, 0>, stride = array<i32: 2, 16, 16>}> : (tensor<1x2x16x16x3xbf16>, tensor<2x3x2x16x16xbf16>) -> tensor<1x1x1x1x2xbf16>
  return %0 : tensor<1x1x1x1x2xbf16>
}

// 97afc4868d
func.func @optimizer_asserts_signless_arange() -> tensor<5xf32> {
  %0 = "ttir.arange"() <{arange_dimension = 0 : i64, end = 5 : si64, start = 0 : si64, step = 1 : si64}> : () -> tensor<5xf32>
  return %0 : tensor<5xf32>
}

// 24eb2ab7f7
func.func @decode_heads_joined_for_more_users_than_cores(%x: tensor<1x96x2x32xbf16>) -> tensor<96x64xbf16> {
  %0 = "ttir.reshape"(%x) <{shape = [96 : i32, 64 : i32]}> : (tensor<1x96x2x32xbf16>) -> tensor<96x64xbf16>
  return %0 : tensor<96x64xbf16>
}

// 04ad003bd3
func.func @sparsity_workaround_skipped_by_optimizer(%a: tensor<1x2x32x32xbf16>, %b: tensor<1x2x32x32xbf16>, %sparsity: tensor<1x1x1x2xbf16>) -> tensor<1x2x32x32xbf16> {
  %0 = "ttir.sparse_matmul"(%a, %b, %sparsity) <{is_input_a_sparse = true, is_input_b_sparse = false}> : (tensor<1x2x32x32xbf16>, tensor<1x2x32x32xbf16>, tensor<1x1x1x2xbf16>) -> tensor<1x2x32x32xbf16>
  return %0 : tensor<1x2x32x32xbf16>
}

// c1694b6556
func.func @int_gather_via_bf16_embedding(%table: tensor<6x3xi32>, %at: tensor<4x1xi32>) -> tensor<4x3xi32> {
  %0 = "stablehlo.gather"(%table, %at) {dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1, 3>} : (tensor<6x3xi32>, tensor<4x1xi32>) -> tensor<4x3xi32>
  return %0 : tensor<4x3xi32>
}

// 08fecc2171
func.func @long_contraction_summed_in_bf16(%x: tensor<1x50016xbf16>) -> tensor<1x1xbf16> {
  %0 = "ttir.matmul"(%x, %x) <{transpose_a = false, transpose_b = true}> : (tensor<1x50016xbf16>, tensor<1x50016xbf16>) -> tensor<1x1xbf16>
  return %0 : tensor<1x1xbf16>
}

// 364bed4f91
func.func @trailing_unit_axis_hoisted_over_rms_norm(%x: tensor<2x8xf32>) -> tensor<2x8x1xf32> {
  %0 = "ttir.rms_norm"(%x) <{epsilon = 9.99999974E-6 : f32, normalized_shape = array<i64: 8>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (tensor<2x8xf32>) -> tensor<2x8xf32>
  %1 = "ttir.reshape"(%0) <{shape = [2 : i32, 8 : i32, 1 : i32]}> : (tensor<2x8xf32>) -> tensor<2x8x1xf32>
  return %1 : tensor<2x8x1xf32>
}

// 3530c897a3
func.func @complex_gather_keeps_its_dimensions(%table: tensor<6x3xcomplex<f32>>, %at: tensor<4x1xi32>) -> tensor<4x3xcomplex<f32>> {
  %0 = "stablehlo.gather"(%table, %at) {dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1, 3>} : (tensor<6x3xcomplex<f32>>, tensor<4x1xi32>) -> tensor<4x3xcomplex<f32>>
  return %0 : tensor<4x3xcomplex<f32>>
}

// d77a9b219b
func.func @optimizer_retypes_integer_comparison(%row: tensor<4x8xi32>, %column: tensor<4x8xi32>, %mask: tensor<4x8xi1>) -> tensor<4x8xi1> {
  %0 = stablehlo.compare GE, %row, %column : (tensor<4x8xi32>, tensor<4x8xi32>) -> tensor<4x8xi1>
  %1 = stablehlo.and %mask, %0 : tensor<4x8xi1>
  return %1 : tensor<4x8xi1>
}

// b1d32ee94b
func.func @scatter_window_offsets_always_i64(%x: tensor<3x4x2xf32>, %at: tensor<1x2xi32>, %new: tensor<1x2xf32>) -> tensor<3x4x2xf32> {
  %0 = "stablehlo.scatter"(%x, %at, %new) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0, 1], scatter_dims_to_operand_dims = [0, 1], index_vector_dim = 1>}> ({
  ^bb0(%old: tensor<f32>, %update: tensor<f32>):
    stablehlo.return %update : tensor<f32>
  }) : (tensor<3x4x2xf32>, tensor<1x2xi32>, tensor<1x2xf32>) -> tensor<3x4x2xf32>
  return %0 : tensor<3x4x2xf32>
}

// 63c38bd37c
func.func @negative_index_bounds_merged_as_written(%x: tensor<3x3xf32>) -> tensor<2x2xf32> {
  %0 = "ttir.index"(%x) <{begin = -2 : i32, dim = 0 : i32, end = 3 : i32, step = 1 : i32}> : (tensor<3x3xf32>) -> tensor<2x3xf32>
  %1 = "ttir.index"(%0) <{begin = -2 : i32, dim = 1 : i32, end = 3 : i32, step = 1 : i32}> : (tensor<2x3xf32>) -> tensor<2x2xf32>
  return %1 : tensor<2x2xf32>
}

// 9bd477ddae
func.func @decode_heads_joined_on_ragged_core_grid(%x: tensor<1x32x2x32xbf16>) -> tensor<32x64xbf16> {
  %0 = stablehlo.transpose %x, dims = [1, 2, 0, 3] : (tensor<1x32x2x32xbf16>) -> tensor<32x2x1x32xbf16>
  %1 = stablehlo.reshape %0 : (tensor<32x2x1x32xbf16>) -> tensor<32x64xbf16>
  return %1 : tensor<32x64xbf16>
}

// a7ce5362cc
func.func @wide_splat_truncated_not_saturated(%x: tensor<8xi64>) -> tensor<8xi64> {
  %most = stablehlo.constant dense<9223372036854775807> : tensor<8xi64>
  %zero = stablehlo.constant dense<0> : tensor<8xi64>
  %0 = stablehlo.clamp %zero, %x, %most : tensor<8xi64>
  return %0 : tensor<8xi64>
}

// e705994bde
func.func @optimizer_misreads_pool_padding(%x: tensor<1x4x4x32xbf16>) -> tensor<1x2x2x32xbf16> {
  %0 = "ttir.max_pool2d"(%x) <{kernel = array<i32: 3, 3>, stride = array<i32: 2, 2>, dilation = array<i32: 1, 1>, padding = array<i32: 0, 0, 1, 1>, ceil_mode = false}> : (tensor<1x4x4x32xbf16>) -> tensor<1x2x2x32xbf16>
  return %0 : tensor<1x2x2x32xbf16>
}

// 9d99fd4b7e
func.func @select_and_scatter_start_read_as_f32(%x: tensor<1x2x2x1xf64>, %gradient: tensor<1x1x1x1xf64>) -> tensor<1x2x2x1xf64> {
  %zero = stablehlo.constant dense<0.0> : tensor<f64>
  %0 = "stablehlo.select_and_scatter"(%x, %gradient, %zero) <{window_dimensions = array<i64: 1, 2, 2, 1>, window_strides = array<i64: 1, 2, 2, 1>}> ({
  ^bb0(%a: tensor<f64>, %b: tensor<f64>):
    %wins = stablehlo.compare GE, %a, %b : (tensor<f64>, tensor<f64>) -> tensor<i1>
    stablehlo.return %wins : tensor<i1>
  }, {
  ^bb0(%a: tensor<f64>, %b: tensor<f64>):
    %sum = stablehlo.add %a, %b : tensor<f64>
    stablehlo.return %sum : tensor<f64>
  }) : (tensor<1x2x2x1xf64>, tensor<1x1x1x1xf64>, tensor<f64>) -> tensor<1x2x2x1xf64>
  return %0 : tensor<1x2x2x1xf64>
}

// d81d6c4f0d
func.func @cumsum_window_of_rank_three_refused(%x: tensor<1x5x2xf32>) -> tensor<1x5x2xf32> {
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %0 = "stablehlo.reduce_window"(%x, %zero) <{padding = dense<[[0, 0], [4, 0], [0, 0]]> : tensor<3x2xi64>, window_dimensions = array<i64: 1, 5, 1>}> ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %sum = stablehlo.add %a, %b : tensor<f32>
    stablehlo.return %sum : tensor<f32>
  }) : (tensor<1x5x2xf32>, tensor<f32>) -> tensor<1x5x2xf32>
  return %0 : tensor<1x5x2xf32>
}

// 3cbf5606b3
func.func @row_major_argmax_not_cast_back(%x: tensor<3x5xi32> {ttcore.argument_type = #ttcore.argument_type<input>}) -> tensor<3xi32> {
  %0 = "ttir.argmax"(%x) <{dim_arg = [1 : i32], keep_dim = false}> : (tensor<3x5xi32>) -> tensor<3xi32>
  return %0 : tensor<3xi32>
}

// dfd7a783c2
func.func @scatter_inserted_axes_checked_against_update(%x: tensor<3x4xf32>, %at: tensor<1x2xi32>, %new: tensor<1xf32>) -> tensor<3x4xf32> {
  %0 = "stablehlo.scatter"(%x, %at, %new) <{scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0, 1], scatter_dims_to_operand_dims = [0, 1], index_vector_dim = 1>}> ({
  ^bb0(%old: tensor<f32>, %update: tensor<f32>):
    stablehlo.return %update : tensor<f32>
  }) : (tensor<3x4xf32>, tensor<1x2xi32>, tensor<1xf32>) -> tensor<3x4xf32>
  return %0 : tensor<3x4xf32>
}

// d9be5ce2c7
func.func @dequantized_conv_asserts_no_bias(%x: tensor<1x2x2x3xf32>, %w: tensor<2x3x1x1x!quant.uniform<i8:f32, 0.25>>, %bias: tensor<1x1x1x2xf32>) -> tensor<1x2x2x2xf32> {
  %0 = "ttir.dequantize"(%w) : (tensor<2x3x1x1x!quant.uniform<i8:f32, 0.25>>) -> tensor<2x3x1x1xf32>
  %1 = "ttir.conv2d"(%x, %0, %bias) <{stride = 1 : i32, padding = 0 : i32, dilation = 1 : i32, groups = 1 : i32}> : (tensor<1x2x2x3xf32>, tensor<2x3x1x1xf32>, tensor<1x1x1x2xf32>) -> tensor<1x2x2x2xf32>
  return %1 : tensor<1x2x2x2xf32>
}
