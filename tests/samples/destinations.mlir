// The spelling of 2024: destinations and operand constraints. The second transpose reads the first's destination.
#tiles = #tt.operand_constraint<dram|l1|tile|any_device_tile>
#blocks = #tt.operand_constraint<l1|tile|block_sharded>
module attributes {} {
  func.func @transpose_twice(%x: tensor<40x96xbf16>) -> tensor<40x96xbf16> {
    %a = tensor.empty() : tensor<96x40xbf16>
    %0 = "ttir.transpose"(%x, %a) <{dim0 = 0 : si32, dim1 = 1 : si32, operand_constraints = [#tiles, #tiles]}> : (tensor<40x96xbf16>, tensor<96x40xbf16>) -> tensor<96x40xbf16>
    %b = tensor.empty() : tensor<40x96xbf16>
    %1 = "ttir.transpose"(%a, %b) <{dim0 = -1 : si32, dim1 = 0 : si32, operand_constraints = [#tiles, #tiles]}> : (tensor<96x40xbf16>, tensor<40x96xbf16>) -> tensor<40x96xbf16>
    return %1 : tensor<40x96xbf16>
  }
  func.func @softmax_chain(%x: tensor<96x64xbf16>) -> tensor<96x64xbf16> {
    %a = tensor.empty() : tensor<96x64xbf16>
    %0 = "ttir.softmax"(%x, %a) <{dimension = 1 : si32, operand_constraints = [#blocks, #blocks]}> : (tensor<96x64xbf16>, tensor<96x64xbf16>) -> tensor<96x64xbf16>
    %b = tensor.empty() : tensor<96x64xbf16>
    %1 = "ttir.softmax"(%0, %b) <{dimension = -1 : si32, operand_constraints = [#blocks, #blocks]}> : (tensor<96x64xbf16>, tensor<96x64xbf16>) -> tensor<96x64xbf16>
    return %1 : tensor<96x64xbf16>
  }
  func.func @upsample(%x: tensor<2x5x6x3xf32>) -> tensor<2x10x12x3xf32> {
    %a = tensor.empty() : tensor<2x10x12x3xf32>
    %0 = "ttir.upsample2d"(%x, %a) <{scale_factor = 2 : si32}> : (tensor<2x5x6x3xf32>, tensor<2x10x12x3xf32>) -> tensor<2x10x12x3xf32>
    return %0 : tensor<2x10x12x3xf32>
  }
  func.func @embedding(%ids: tensor<2x8xf32>, %table: tensor<50x16xf32>) -> tensor<2x8x16xf32> {
    %a = ttir.empty() : tensor<2x8x16xf32>
    %0 = "ttir.embedding"(%ids, %table, %a) <{operandSegmentSizes = array<i32: 2, 1>}> : (tensor<2x8xf32>, tensor<50x16xf32>, tensor<2x8x16xf32>) -> tensor<2x8x16xf32>
    return %0 : tensor<2x8x16xf32>
  }
  func.func @layer(%x: tensor<1x70xf32>, %w: tensor<70x10xf32>, %bias: tensor<1x10xf32>) -> tensor<1x10xf32> {
    %a = tensor.empty() : tensor<1x10xf32>
    %0 = "ttir.linear"(%x, %w, %a) : (tensor<1x70xf32>, tensor<70x10xf32>, tensor<1x10xf32>) -> tensor<1x10xf32>
    %b = tensor.empty() : tensor<1x10xf32>
    %1 = "ttir.add"(%0, %bias, %b) <{operandSegmentSizes = array<i32: 2, 1>}> : (tensor<1x10xf32>, tensor<1x10xf32>, tensor<1x10xf32>) -> tensor<1x10xf32>
    %c = tensor.empty() : tensor<1x10xf32>
    %2 = "ttir.clamp"(%1, %c) <{max = 6.0 : f32, min = 0.0 : f32}> : (tensor<1x10xf32>, tensor<1x10xf32>) -> tensor<1x10xf32>
    return %2 : tensor<1x10xf32>
  }
}
