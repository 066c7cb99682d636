// RUN: tilefuzz compile %s --passes fuse | filecheck %s

// CHECK-LABEL: @zeros_into_average(
// CHECK-NEXT: "ttir.avg_pool2d"(%arg0){{.*}}count_include_pad = true{{.*}}padding = array<i32: 1, 1, 0, 1>
// CHECK-NEXT: return
func.func @zeros_into_average(%arg0: tensor<1x4x4x2xbf16>) -> tensor<1x3x4x2xbf16> {
  %0 = "ttir.pad"(%arg0) <{padding = array<i32: 0, 0, 1, 0, 1, 1, 0, 0>, value = 0.000000e+00 : f32}> : (tensor<1x4x4x2xbf16>) -> tensor<1x5x6x2xbf16>
  %1 = "ttir.avg_pool2d"(%0) <{ceil_mode = false, count_include_pad = false, dilation = array<i32: 1, 1>, kernel = array<i32: 3, 3>, padding = array<i32: 0, 0>, stride = array<i32: 1, 1>}> : (tensor<1x5x6x2xbf16>) -> tensor<1x3x4x2xbf16>
  return %1 : tensor<1x3x4x2xbf16>
}

// CHECK-LABEL: @fives_into_average(
// CHECK-NEXT: "ttir.pad"
// CHECK-NEXT: "ttir.avg_pool2d"
// CHECK-NEXT: return
func.func @fives_into_average(%arg0: tensor<1x4x4x2xbf16>) -> tensor<1x3x4x2xbf16> {
  %0 = "ttir.pad"(%arg0) <{padding = array<i32: 0, 0, 1, 0, 1, 1, 0, 0>, value = 5.000000e+00 : f32}> : (tensor<1x4x4x2xbf16>) -> tensor<1x5x6x2xbf16>
  %1 = "ttir.avg_pool2d"(%0) <{ceil_mode = false, count_include_pad = true, dilation = array<i32: 1, 1>, kernel = array<i32: 3, 3>, padding = array<i32: 0, 0>, stride = array<i32: 1, 1>}> : (tensor<1x5x6x2xbf16>) -> tensor<1x3x4x2xbf16>
  return %1 : tensor<1x3x4x2xbf16>
}

// CHECK-LABEL: @zeros_into_maximum(
// CHECK-NEXT: "ttir.pad"
// CHECK-NEXT: "ttir.max_pool2d"
// CHECK-NEXT: return
func.func @zeros_into_maximum(%arg0: tensor<1x4x4x2xbf16>) -> tensor<1x3x4x2xbf16> {
  %0 = "ttir.pad"(%arg0) <{padding = array<i32: 0, 0, 1, 0, 1, 1, 0, 0>, value = 0.000000e+00 : f32}> : (tensor<1x4x4x2xbf16>) -> tensor<1x5x6x2xbf16>
  %1 = "ttir.max_pool2d"(%0) <{ceil_mode = false, dilation = array<i32: 1, 1>, kernel = array<i32: 3, 3>, padding = array<i32: 0, 0>, stride = array<i32: 1, 1>}> : (tensor<1x5x6x2xbf16>) -> tensor<1x3x4x2xbf16>
  return %1 : tensor<1x3x4x2xbf16>
}

// CHECK-LABEL: @crop(
// CHECK-NEXT: "ttir.pad"
// CHECK-NEXT: "ttir.avg_pool2d"
// CHECK-NEXT: return
func.func @crop(%arg0: tensor<1x4x4x2xbf16>) -> tensor<1x1x4x2xbf16> {
  %0 = "ttir.pad"(%arg0) <{padding = array<i32: 0, 0, -1, 0, 1, 1, 0, 0>, value = 0.000000e+00 : f32}> : (tensor<1x4x4x2xbf16>) -> tensor<1x3x6x2xbf16>
  %1 = "ttir.avg_pool2d"(%0) <{ceil_mode = false, count_include_pad = true, dilation = array<i32: 1, 1>, kernel = array<i32: 3, 3>, padding = array<i32: 0, 0>, stride = array<i32: 1, 1>}> : (tensor<1x3x6x2xbf16>) -> tensor<1x1x4x2xbf16>
  return %1 : tensor<1x1x4x2xbf16>
}

// CHECK-LABEL: @padded_channels(
// CHECK-NEXT: "ttir.pad"
// CHECK-NEXT: "ttir.avg_pool2d"
// CHECK-NEXT: return
func.func @padded_channels(%arg0: tensor<1x4x4x2xbf16>) -> tensor<1x3x4x3xbf16> {
  %0 = "ttir.pad"(%arg0) <{padding = array<i32: 0, 0, 1, 0, 1, 1, 0, 1>, value = 0.000000e+00 : f32}> : (tensor<1x4x4x2xbf16>) -> tensor<1x5x6x3xbf16>
  %1 = "ttir.avg_pool2d"(%0) <{ceil_mode = false, count_include_pad = true, dilation = array<i32: 1, 1>, kernel = array<i32: 3, 3>, padding = array<i32: 0, 0>, stride = array<i32: 1, 1>}> : (tensor<1x5x6x3xbf16>) -> tensor<1x3x4x3xbf16>
  return %1 : tensor<1x3x4x3xbf16>
}

// CHECK-LABEL: @repeat(
// CHECK-NEXT: "ttir.reshape"
// CHECK-NEXT: "ttir.repeat"{{.*}}array<i64: 1, 4>
// CHECK-NEXT: return
func.func @repeat(%arg0: tensor<2x1x3xf32>) -> tensor<2x12xf32> {
  %0 = "ttir.broadcast"(%arg0) <{broadcast_dimensions = array<i64: 1, 4, 1>}> : (tensor<2x1x3xf32>) -> tensor<2x4x3xf32>
  %1 = "ttir.reshape"(%0) <{shape = [2 : i32, 12 : i32]}> : (tensor<2x4x3xf32>) -> tensor<2x12xf32>
  return %1 : tensor<2x12xf32>
}

// CHECK-LABEL: @interleave(
// CHECK-NEXT: "ttir.reshape"
// CHECK-NEXT: "ttir.repeat_interleave"{{.*}}dim = 0{{.*}}repeats = 4
// CHECK-NEXT: return
func.func @interleave(%arg0: tensor<2x1x3xf32>) -> tensor<8x3xf32> {
  %0 = "ttir.broadcast"(%arg0) <{broadcast_dimensions = array<i64: 1, 4, 1>}> : (tensor<2x1x3xf32>) -> tensor<2x4x3xf32>
  %1 = "ttir.reshape"(%0) <{shape = [8 : i32, 3 : i32]}> : (tensor<2x4x3xf32>) -> tensor<8x3xf32>
  return %1 : tensor<8x3xf32>
}

// CHECK-LABEL: @regrouped(
// CHECK-NEXT: "ttir.broadcast"
// CHECK-NEXT: "ttir.reshape"
// CHECK-NEXT: return
func.func @regrouped(%arg0: tensor<2x1x3xf32>) -> tensor<4x6xf32> {
  %0 = "ttir.broadcast"(%arg0) <{broadcast_dimensions = array<i64: 1, 4, 1>}> : (tensor<2x1x3xf32>) -> tensor<2x4x3xf32>
  %1 = "ttir.reshape"(%0) <{shape = [4 : i32, 6 : i32]}> : (tensor<2x4x3xf32>) -> tensor<4x6xf32>
  return %1 : tensor<4x6xf32>
}
