// RUN: tilefuzz compile %s --passes assign-layouts,lower-to-ttnn,plan-l1 --memory-policy block_sharded | filecheck %s
// RUN: tilefuzz compile %s --passes assign-layouts,lower-to-ttnn,plan-l1,merge-conversions --memory-policy l1 --l1-bytes 1 | filecheck %s --check-prefix TIGHT

// CHECK: [[DRAM:#ttnn_layout[0-9]*]] = {{.*}}#dram>
// CHECK: [[BLOCKS:#ttnn_layout[0-9]*]] = {{.*}}<2x2>, memref<1x1x{{.*}}<block_sharded>
// CHECK: "ttnn.relu"{{.*}}(tensor<64x64xbf16, [[BLOCKS]]>) -> tensor<64x64xbf16, [[BLOCKS]]>
// CHECK: "ttnn.add"{{.*}} -> tensor<64x64xbf16, [[DRAM]]>
// TIGHT: [[RESULT:%[0-9]+]] = "ttnn.relu"
// TIGHT-NEXT: [[SPILLED:%[0-9]+]] = "ttnn.to_tensor_spec"([[RESULT]])
// TIGHT-NEXT: "ttnn.matmul"([[SPILLED]], %arg1)
// TIGHT-NEXT: [[RELOADED:%[0-9]+]] = "ttnn.to_tensor_spec"([[SPILLED]])
// TIGHT: "ttnn.add"([[RELOADED]],
func.func @fork(%arg0: tensor<64x64xbf16>, %arg1: tensor<64x64xbf16>) -> tensor<64x64xbf16> {
  %0 = "ttir.relu"(%arg0) : (tensor<64x64xbf16>) -> tensor<64x64xbf16>
  %1 = "ttir.matmul"(%0, %arg1) : (tensor<64x64xbf16>, tensor<64x64xbf16>) -> tensor<64x64xbf16>
  %2 = "ttir.add"(%0, %1) : (tensor<64x64xbf16>, tensor<64x64xbf16>) -> tensor<64x64xbf16>
  return %2 : tensor<64x64xbf16>
}
