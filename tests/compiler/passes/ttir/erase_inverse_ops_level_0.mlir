// RUN: tilefuzz compile %s --passes erase-inverse-ops | filecheck %s

// CHECK-LABEL: @without_a_window(
// CHECK-NEXT: "ttir.reshape"
// CHECK-NEXT: "ttir.neg"
// CHECK-NEXT: return
func.func @without_a_window(%arg0: tensor<2x3xf32>) -> tensor<6xf32> {
  %0 = "ttir.reshape"(%arg0) <{shape = [6 : i32]}> : (tensor<2x3xf32>) -> tensor<6xf32>
  %1 = "ttir.neg"(%0) : (tensor<6xf32>) -> tensor<6xf32>
  return %1 : tensor<6xf32>
}

// CHECK-LABEL: @between_pools(
// CHECK-NEXT: "ttir.max_pool2d"
// CHECK-NEXT: "ttir.relu"
// CHECK-NEXT: "ttir.max_pool2d"
// CHECK-NEXT: return
func.func @between_pools(%arg0: tensor<1x5x5x2xbf16>) -> tensor<1x1x1x2xbf16> {
  %0 = "ttir.max_pool2d"(%arg0) <{ceil_mode = false, dilation = array<i32: 1, 1>, kernel = array<i32: 3, 3>, padding = array<i32: 0, 0>, stride = array<i32: 1, 1>}> : (tensor<1x5x5x2xbf16>) -> tensor<1x3x3x2xbf16>
  %1 = "ttir.permute"(%0) <{permutation = array<i64: 0, 3, 1, 2>}> : (tensor<1x3x3x2xbf16>) -> tensor<1x2x3x3xbf16>
  %2 = "ttir.relu"(%1) : (tensor<1x2x3x3xbf16>) -> tensor<1x2x3x3xbf16>
  %3 = "ttir.permute"(%2) <{permutation = array<i64: 0, 2, 3, 1>}> : (tensor<1x2x3x3xbf16>) -> tensor<1x3x3x2xbf16>
  %4 = "ttir.max_pool2d"(%3) <{ceil_mode = false, dilation = array<i32: 1, 1>, kernel = array<i32: 3, 3>, padding = array<i32: 0, 0>, stride = array<i32: 1, 1>}> : (tensor<1x3x3x2xbf16>) -> tensor<1x1x1x2xbf16>
  return %4 : tensor<1x1x1x2xbf16>
}
