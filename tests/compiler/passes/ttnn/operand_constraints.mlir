// RUN: tilefuzz compile %s --passes assign-layouts,lower-to-ttnn,plan-l1 | filecheck %s
// RUN: tilefuzz compile %s --passes assign-layouts,lower-to-ttnn,plan-l1 --memory-policy height_sharded | filecheck %s

#blocks = #tt.operand_constraint<l1|tile|block_sharded>
#in_dram = #tt.operand_constraint<dram|tile>

// CHECK: [[DRAM:#ttnn_layout[0-9]*]] = {{.*}}#dram>
// CHECK: [[BLOCKS:#ttnn_layout[0-9]*]] = {{.*}}<block_sharded>
// CHECK: "ttnn.relu"(%{{[0-9]+}}) : (tensor<64x64xbf16, [[BLOCKS]]>) -> tensor<64x64xbf16, [[BLOCKS]]>
// CHECK: "ttnn.exp"(%{{[0-9]+}}) : (tensor<64x64xbf16, [[DRAM]]>) -> tensor<64x64xbf16, [[DRAM]]>
func.func @constrained(%arg0: tensor<64x64xbf16>) -> tensor<64x64xbf16> {
  %0 = "ttir.relu"(%arg0) <{operand_constraints = [#blocks, #blocks]}> : (tensor<64x64xbf16>) -> tensor<64x64xbf16>
  %1 = "ttir.exp"(%0) <{operand_constraints = [#in_dram, #in_dram]}> : (tensor<64x64xbf16>) -> tensor<64x64xbf16>
  return %1 : tensor<64x64xbf16>
}
