// Three mistakes that tt-mlir once made, in the spelling of their time.
#system = #tt.memory_space<system>
#l1 = #tt.memory_space<l1>
#dram = #ttnn.buffer_type<dram>
#desc = #tt.system_desc<[{arch = <wormhole_b0>, grid = 8x8, l1_size = 1499136, l1_unreserved_base = 100000, physical_cores = {worker = [ 1x1, 1x2] dram = [ 0x0]}}], [0], [3 : i32], [ 0x0x0x0]>
#host = #tt.layout<(d0, d1) -> (d0, d1), undef, <1x1>, memref<64x64xbf16, #system>>
#blocks = #tt.layout<(d0, d1) -> (d0, d1), undef, <2x2>, memref<1x1x!tt.tile<32x32, bf16>, #l1>, block_sharded>
#tiles = #ttnn.ttnn_layout<(d0, d1) -> (d0, d1), <1x1>, memref<2x2x!tt.tile<32x32, bf16>, #dram>, <interleaved>>
#rows = #ttnn.ttnn_layout<(d0, d1) -> (d0, d1), <1x1>, memref<64x64xbf16, #dram>, <interleaved>>
#wide_rows = #ttnn.ttnn_layout<(d0, d1) -> (d0, d1), <1x1>, memref<64x64xf32, #dram>, <interleaved>>
module attributes {tt.device = #device, tt.system_desc = #desc} {
  func.func @result_declared_row_major(%x: tensor<64x64xbf16, #tiles>) -> tensor<64x64xbf16, #rows> {
    %0 = "ttnn.get_device"() <{mesh_shape = #ttnn<mesh_shape 1x1>}> : () -> !tt.device<#device>
    %1 = "ttnn.empty"(%0) <{dtype = #tt.supportedDataTypes<bf16>, layout = #ttnn.layout<row_major>, memory_config = #ttnn.memory_config<<interleaved>, <dram>>, shape = #ttnn.shape<64x64>}> : (!tt.device<#device>) -> tensor<64x64xbf16, #rows>
    %2 = "ttnn.relu"(%x, %1) <{operandSegmentSizes = array<i32: 1, 1>}> : (tensor<64x64xbf16, #tiles>, tensor<64x64xbf16, #rows>) -> tensor<64x64xbf16, #rows>
    return %2 : tensor<64x64xbf16, #rows>
  }
  func.func @typecast_on_row_major(%x: tensor<64x64xbf16, #rows>) -> tensor<64x64xf32, #wide_rows> {
    %0 = "ttnn.typecast"(%x) <{dtype = #tt.supportedDataTypes<f32>}> : (tensor<64x64xbf16, #rows>) -> tensor<64x64xf32, #wide_rows>
    "ttnn.deallocate"(%x) <{force = false}> : (tensor<64x64xbf16, #rows>) -> ()
    return %0 : tensor<64x64xf32, #wide_rows>
  }
  func.func @to_device_twice(%x: tensor<64x64xbf16, #host>) -> tensor<64x64xbf16, #blocks> {
    %0 = "ttnn.get_device"() <{mesh_shape = #ttnn<mesh_shape 1x1>}> : () -> !tt.device<#device>
    %1 = "ttnn.to_layout"(%x, %0) <{layout = #ttnn.layout<tile>}> : (tensor<64x64xbf16, #host>, !tt.device<#device>) -> tensor<64x64xbf16, #blocks>
    %2 = "ttnn.to_device"(%1, %0) <{memory_config = #ttnn.memory_config<<block_sharded>, <l1>>}> : (tensor<64x64xbf16, #blocks>, !tt.device<#device>) -> tensor<64x64xbf16, #blocks>
    %3 = "ttnn.to_device"(%2, %0) <{memory_config = #ttnn.memory_config<<block_sharded>, <l1>>}> : (tensor<64x64xbf16, #blocks>, !tt.device<#device>) -> tensor<64x64xbf16, #blocks>
    return %3 : tensor<64x64xbf16, #blocks>
  }
}
