// Triggers of faults on a mesh of two axes, each under the commit of tt-mlir that fixed its bug.
module {
  sdy.mesh @mesh = <["x"=2, "y"=2]>
  // 4190f03afc
  func.func @chunked_attention_result_keeps_all_users(%q: tensor<2x1x32x32xbf16> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}, {}, {}, {}]>}, %k: tensor<4x1x32x32xbf16>, %v: tensor<4x1x32x32xbf16>, %pages: tensor<2x2xi32>, %start: tensor<1xi32>) -> tensor<2x1x32x32xbf16> {
    %0 = stablehlo.custom_call @tt.chunked_scaled_dot_product_attention(%q, %k, %v, %pages, %start) {mhlo.frontend_attributes = {scale = "0.25"}} : (tensor<2x1x32x32xbf16>, tensor<4x1x32x32xbf16>, tensor<4x1x32x32xbf16>, tensor<2x2xi32>, tensor<1xi32>) -> tensor<2x1x32x32xbf16>
    return %0 : tensor<2x1x32x32xbf16>
  }
  // ef9858e475
  func.func @complex_reshard_not_lowered(%x: tensor<4x3xcomplex<f32>>) -> tensor<4x3xcomplex<f32>> {
    %0 = sdy.sharding_constraint %x <@mesh, [{"y"}, {}]> : tensor<4x3xcomplex<f32>>
    return %0 : tensor<4x3xcomplex<f32>>
  }
  // d21e28952f
  func.func @distributed_rms_norm_sums_squares(%x: tensor<3x8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{}, {"y"}]>}) -> tensor<3x8xf32> {
    %0 = "ttir.rms_norm"(%x) <{epsilon = 9.99999974E-6 : f32, normalized_shape = array<i64: 8>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (tensor<3x8xf32>) -> tensor<3x8xf32>
    return %0 : tensor<3x8xf32>
  }
  // e65f71260a
  func.func @sharded_conv_keeps_global_groups(%x: tensor<1x3x3x4xf32> {sdy.sharding = #sdy.sharding<@mesh, [{}, {}, {}, {"y"}]>}, %w: tensor<2x2x1x4xf32>) -> tensor<1x2x2x4xf32> {
    %0 = stablehlo.convolution(%x, %w) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f], window = {} {batch_group_count = 1 : i64, feature_group_count = 4 : i64} : (tensor<1x3x3x4xf32>, tensor<2x2x1x4xf32>) -> tensor<1x2x2x4xf32>
    return %0 : tensor<1x2x2x4xf32>
  }
  // 812ab0fa7b
  func.func @slice_of_collective_keeps_global_bounds(%x: tensor<4x6xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}, {"y"}]>}) -> tensor<1x6xf32> {
    %0 = stablehlo.slice %x [0:1, 0:6] : (tensor<4x6xf32>) -> tensor<1x6xf32>
    return %0 : tensor<1x6xf32>
  }
}
