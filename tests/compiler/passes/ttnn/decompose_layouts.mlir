// RUN: tilefuzz compile %s --passes assign-layouts,lower-to-ttnn,apply-workarounds,merge-conversions,decompose-layouts | filecheck %s
// RUN: tilefuzz compile %s --passes assign-layouts,lower-to-ttnn,apply-workarounds,merge-conversions,decompose-layouts --profile ttnn-2025.01 | filecheck %s --check-prefix OLD

// CHECK: "ttnn.to_layout"(%arg0)
// CHECK-NEXT: ttnn.typecast
// CHECK-NEXT: ttnn.to_layout
// CHECK-NEXT: ttnn.upsample
// CHECK-NEXT: ttnn.to_layout
// CHECK-NEXT: ttnn.typecast
// CHECK-NEXT: return
// OLD: "ttnn.to_layout"(%arg0)
// OLD-NEXT: ttnn.to_device
// OLD-NEXT: ttnn.typecast
// OLD: ttnn.upsample
// OLD: ttnn.typecast
// OLD-NEXT: ttnn.from_device
// OLD-NEXT: ttnn.to_layout
func.func @upsample(%arg0: tensor<1x2x2x3xf32> {ttcore.argument_type = #ttcore.argument_type<input>}) -> tensor<1x4x4x3xf32> {
  %0 = "ttir.upsample2d"(%arg0) <{scale_factor = 2 : si32}> : (tensor<1x2x2x3xf32>) -> tensor<1x4x4x3xf32>
  return %0 : tensor<1x4x4x3xf32>
}

// CHECK-LABEL: func.func @ui8_is_tilized_on_the_host(
// CHECK: ttnn.from_device
// CHECK-NEXT: ttnn.to_layout
// CHECK-NEXT: ttnn.to_device
// CHECK-NEXT: ttnn.typecast
func.func @ui8_is_tilized_on_the_host(%arg0: tensor<4xui8> {ttcore.argument_type = #ttcore.argument_type<input>}) -> tensor<4xf32> {
  %0 = "ttir.typecast"(%arg0) : (tensor<4xui8>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}
