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
