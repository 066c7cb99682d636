// RUN: tilefuzz compile %s --passes assign-layouts,lower-to-ttnn | filecheck %s

// CHECK-LABEL: func.func @conv_is_flattened(
// CHECK: "ttnn.reshape"{{.*}} -> tensor<1x1x16x2xbf16
// CHECK-NEXT: "ttnn.conv2d"{{.*}}padding = array<i32: 1, 2, 0, 0>{{.*}} -> tensor<1x1x28x3xbf16
// CHECK-NEXT: "ttnn.reshape"{{.*}} -> tensor<1x7x4x3xbf16
func.func @conv_is_flattened(%arg0: tensor<1x4x4x2xbf16>, %arg1: tensor<3x2x1x1xbf16>) -> tensor<1x7x4x3xbf16> {
  %0 = "ttir.conv2d"(%arg0, %arg1) <{dilation = 1 : i32, groups = 1 : i32, padding = array<i32: 1, 0, 2, 0>, stride = 1 : i32}> : (tensor<1x4x4x2xbf16>, tensor<3x2x1x1xbf16>) -> tensor<1x7x4x3xbf16>
  return %0 : tensor<1x7x4x3xbf16>
}

// CHECK-LABEL: func.func @pool_is_flattened(
// CHECK: "ttnn.max_pool2d"{{.*}}batch_size = 2{{.*}}input_height = 4{{.*}} -> tensor<1x1x12x3xbf16
func.func @pool_is_flattened(%arg0: tensor<2x4x6x3xbf16>) -> tensor<2x2x3x3xbf16> {
  %0 = "ttir.max_pool2d"(%arg0) <{ceil_mode = false, dilation = 1 : i32, kernel = 2 : i32, padding = 0 : i32, stride = 2 : i32}> : (tensor<2x4x6x3xbf16>) -> tensor<2x2x3x3xbf16>
  return %0 : tensor<2x2x3x3xbf16>
}

// CHECK-LABEL: func.func @constant_exponent(
// CHECK-NOT: ttnn.full
// CHECK: "ttnn.pow_scalar"(%arg0) <{rhs = 2
func.func @constant_exponent(%arg0: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "ttir.full"() <{fill_value = 2.0 : f32, shape = array<i32: 4>}> : () -> tensor<4xf32>
  %1 = "ttir.pow"(%arg0, %0) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: func.func @negative_exponent(
// CHECK: ttnn.pow_tensor
func.func @negative_exponent(%arg0: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "ttir.full"() <{fill_value = -2.0 : f32, shape = array<i32: 4>}> : () -> tensor<4xf32>
  %1 = "ttir.pow"(%arg0, %0) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: func.func @float_to_ui16_truncates(
// CHECK: "ttnn.to_tensor_spec"{{.*}} -> tensor<4xsi32
// CHECK: fill_value = 65535
// CHECK: ttnn.bitwise_and
// CHECK: "ttnn.to_tensor_spec"{{.*}} -> tensor<4xui16
func.func @float_to_ui16_truncates(%arg0: tensor<4xf32>) -> tensor<4xui16> {
  %0 = "ttir.typecast"(%arg0) : (tensor<4xf32>) -> tensor<4xui16>
  return %0 : tensor<4xui16>
}

// CHECK-LABEL: func.func @broadcast(
// CHECK: "ttnn.repeat"(%arg0) <{repeat_dims = #ttnn.shape<3x1>}>
func.func @broadcast(%arg0: tensor<1x4xf32>) -> tensor<3x4xf32> {
  %0 = "ttir.broadcast"(%arg0) <{broadcast_dimensions = array<i64: 3, 1>}> : (tensor<1x4xf32>) -> tensor<3x4xf32>
  return %0 : tensor<3x4xf32>
}
