// RUN: tilefuzz compile %s --passes assign-layouts,lower-to-ttnn,apply-workarounds,merge-conversions | filecheck %s

// CHECK-LABEL: func.func @widening_round_trip(
// CHECK-NOT: to_tensor_spec
// CHECK: return %arg0
func.func @widening_round_trip(%arg0: tensor<4xbf16>) -> tensor<4xbf16> {
  %0 = "ttir.typecast"(%arg0) : (tensor<4xbf16>) -> tensor<4xf32>
  %1 = "ttir.typecast"(%0) : (tensor<4xf32>) -> tensor<4xbf16>
  return %1 : tensor<4xbf16>
}

// CHECK-LABEL: func.func @truncation_stays(
// CHECK-COUNT-2: ttnn.to_tensor_spec
func.func @truncation_stays(%arg0: tensor<4xf32>) -> tensor<4xui32> {
  %0 = "ttir.typecast"(%arg0) : (tensor<4xf32>) -> tensor<4xi32>
  %1 = "ttir.typecast"(%0) : (tensor<4xi32>) -> tensor<4xui32>
  return %1 : tensor<4xui32>
}

// CHECK-LABEL: func.func @row_major_between_ops(
// CHECK: "ttnn.upsample"(%arg0)
// CHECK-NEXT: ttnn.upsample
func.func @row_major_between_ops(%arg0: tensor<1x2x2x3xbf16> {ttcore.argument_type = #ttcore.argument_type<input>}) -> tensor<1x8x8x3xbf16> {
  %0 = "ttir.upsample2d"(%arg0) <{scale_factor = 2 : si32}> : (tensor<1x2x2x3xbf16>) -> tensor<1x4x4x3xbf16>
  %1 = "ttir.upsample2d"(%0) <{scale_factor = 2 : si32}> : (tensor<1x4x4x3xbf16>) -> tensor<1x8x8x3xbf16>
  return %1 : tensor<1x8x8x3xbf16>
}
