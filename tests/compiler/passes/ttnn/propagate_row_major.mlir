// RUN: tilefuzz compile %s --passes assign-layouts,lower-to-ttnn,apply-workarounds,propagate-row-major,merge-conversions | filecheck %s

// CHECK-LABEL: func.func @indices(
// CHECK: "ttnn.reshape"(%arg0)
// CHECK-NEXT: ttnn.embedding
func.func @indices(%arg0: tensor<6xui32> {ttcore.argument_type = #ttcore.argument_type<input>}, %arg1: tensor<9x4xbf16> {ttcore.argument_type = #ttcore.argument_type<input>}) -> tensor<2x3x4xbf16> {
  %0 = "ttir.reshape"(%arg0) <{shape = [2 : i32, 3 : i32]}> : (tensor<6xui32>) -> tensor<2x3xui32>
  %1 = "ttir.embedding"(%0, %arg1) : (tensor<2x3xui32>, tensor<9x4xbf16>) -> tensor<2x3x4xbf16>
  return %1 : tensor<2x3x4xbf16>
}

// CHECK-LABEL: func.func @returned(
// CHECK: "ttnn.reshape"(%arg0)
// CHECK-NEXT: ttnn.to_tensor_spec
func.func @returned(%arg0: tensor<6xi32> {ttcore.argument_type = #ttcore.argument_type<input>}) -> tensor<2x3xi32> {
  %0 = "ttir.reshape"(%arg0) <{shape = [2 : i32, 3 : i32]}> : (tensor<6xi32>) -> tensor<2x3xi32>
  return %0 : tensor<2x3xi32>
}

// CHECK-LABEL: func.func @floats(
// CHECK: "ttnn.to_tensor_spec"(%arg0)
// CHECK-NEXT: ttnn.reshape
func.func @floats(%arg0: tensor<6xf32> {ttcore.argument_type = #ttcore.argument_type<input>}) -> tensor<2x3xf32> {
  %0 = "ttir.reshape"(%arg0) <{shape = [2 : i32, 3 : i32]}> : (tensor<6xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}
