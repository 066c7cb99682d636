// One trigger for each of the five seed faults, under its name.
#height = #tt.operand_constraint<l1|tile|height_sharded>
#block = #tt.operand_constraint<l1|tile|block_sharded>
module {
  func.func @result_layout_row_major(%x: tensor<3x40xf32>) -> tensor<3x40xf32> {
    %0 = "ttir.relu"(%x) : (tensor<3x40xf32>) -> tensor<3x40xf32>
    return %0 : tensor<3x40xf32>
  }
  func.func @typecast_on_row_major(%x: tensor<1x2x4x3xf32>) -> tensor<1x4x8x3xf32> {
    %0 = "ttir.upsample2d"(%x) <{scale_factor = 2 : si32}> : (tensor<1x2x4x3xf32>) -> tensor<1x4x8x3xf32>
    return %0 : tensor<1x4x8x3xf32>
  }
  func.func @dps_result_type_stale(%x: tensor<4x6xbf16>) -> tensor<4x6xbf16> {
    %0 = tensor.empty() : tensor<4x6xbf16>
    %1 = "ttir.exp"(%x, %0) : (tensor<4x6xbf16>, tensor<4x6xbf16>) -> tensor<4x6xbf16>
    return %1 : tensor<4x6xbf16>
  }
  func.func @to_device_on_device(%x: tensor<96x64xbf16>) -> tensor<96x64xbf16> {
    %0 = "ttir.softmax"(%x) <{dimension = 1 : si32, operand_constraints = [#height, #height]}> : (tensor<96x64xbf16>) -> tensor<96x64xbf16>
    %1 = "ttir.softmax"(%0) <{dimension = -1 : si32, operand_constraints = [#block, #block]}> : (tensor<96x64xbf16>) -> tensor<96x64xbf16>
    return %1 : tensor<96x64xbf16>
  }
  func.func @embedding_workaround_missing(%i: tensor<2x5xi32>, %w: tensor<9x8xf32>) -> tensor<2x5x8xf32> {
    %0 = "ttir.embedding"(%i, %w) : (tensor<2x5xi32>, tensor<9x8xf32>) -> tensor<2x5x8xf32>
    return %0 : tensor<2x5x8xf32>
  }
}
