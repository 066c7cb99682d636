// A trigger for each held-out fault on one chip, under the commit of tt-mlir that fixed its bug.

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
