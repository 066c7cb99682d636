// RUN: tilefuzz compile %s --passes assign-layouts,lower-to-ttnn,canonicalize-ttnn | filecheck %s

// CHECK-LABEL: func.func @pools_stay_flat(
// CHECK: ttnn.max_pool2d
// CHECK-NEXT: ttnn.max_pool2d
func.func @pools_stay_flat(%arg0: tensor<1x4x4x2xbf16>) -> tensor<1x1x1x2xbf16> {
  %0 = "ttir.max_pool2d"(%arg0) <{ceil_mode = false, dilation = 1 : i32, kernel = 2 : i32, padding = 0 : i32, stride = 2 : i32}> : (tensor<1x4x4x2xbf16>) -> tensor<1x2x2x2xbf16>
  %1 = "ttir.max_pool2d"(%0) <{ceil_mode = false, dilation = 1 : i32, kernel = 2 : i32, padding = 0 : i32, stride = 2 : i32}> : (tensor<1x2x2x2xbf16>) -> tensor<1x1x1x2xbf16>
  return %1 : tensor<1x1x1x2xbf16>
}

// CHECK-LABEL: func.func @unit_axis_moves(
// CHECK: ttnn.reshape
// CHECK-NEXT: return
func.func @unit_axis_moves(%arg0: tensor<1x3x4xf32>) -> tensor<3x1x4xf32> {
  %0 = "ttir.permute"(%arg0) <{permutation = array<i64: 1, 0, 2>}> : (tensor<1x3x4xf32>) -> tensor<3x1x4xf32>
  return %0 : tensor<3x1x4xf32>
}

// CHECK-LABEL: func.func @data_moves(
// CHECK: ttnn.permute
func.func @data_moves(%arg0: tensor<1x3x4xf32>) -> tensor<4x1x3xf32> {
  %0 = "ttir.permute"(%arg0) <{permutation = array<i64: 2, 0, 1>}> : (tensor<1x3x4xf32>) -> tensor<4x1x3xf32>
  return %0 : tensor<4x1x3xf32>
}
