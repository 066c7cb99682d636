// RUN: tilefuzz compile %s --passes assign-layouts,lower-to-ttnn,fuse-activations | filecheck %s

// CHECK-LABEL: func.func @matmul(
// CHECK: "ttnn.matmul"{{.*}}activation = "gelu"
// CHECK-NEXT: return
func.func @matmul(%arg0: tensor<2x3xf32>, %arg1: tensor<3x4xf32>) -> tensor<2x4xf32> {
  %0 = "ttir.matmul"(%arg0, %arg1) : (tensor<2x3xf32>, tensor<3x4xf32>) -> tensor<2x4xf32>
  %1 = "ttir.gelu"(%0) : (tensor<2x4xf32>) -> tensor<2x4xf32>
  return %1 : tensor<2x4xf32>
}

// CHECK-LABEL: func.func @second_user(
// CHECK-NOT: activation
// CHECK: ttnn.gelu
func.func @second_user(%arg0: tensor<2x3xf32>, %arg1: tensor<3x4xf32>) -> (tensor<2x4xf32>, tensor<2x4xf32>) {
  %0 = "ttir.matmul"(%arg0, %arg1) : (tensor<2x3xf32>, tensor<3x4xf32>) -> tensor<2x4xf32>
  %1 = "ttir.gelu"(%0) : (tensor<2x4xf32>) -> tensor<2x4xf32>
  return %0, %1 : tensor<2x4xf32>, tensor<2x4xf32>
}

// CHECK-LABEL: func.func @second_activation(
// CHECK: activation = "gelu"
// CHECK-NEXT: ttnn.silu
func.func @second_activation(%arg0: tensor<2x3xf32>, %arg1: tensor<3x4xf32>) -> tensor<2x4xf32> {
  %0 = "ttir.matmul"(%arg0, %arg1) : (tensor<2x3xf32>, tensor<3x4xf32>) -> tensor<2x4xf32>
  %1 = "ttir.gelu"(%0) : (tensor<2x4xf32>) -> tensor<2x4xf32>
  %2 = "ttir.silu"(%1) : (tensor<2x4xf32>) -> tensor<2x4xf32>
  return %2 : tensor<2x4xf32>
}

// CHECK-LABEL: func.func @conv(
// CHECK: "ttnn.conv2d"{{.*}}activation = <op_type = relu6>
// CHECK-NEXT: ttnn.reshape
// CHECK-NEXT: return
func.func @conv(%arg0: tensor<1x4x4x2xbf16>, %arg1: tensor<3x2x1x1xbf16>) -> tensor<1x7x4x3xbf16> {
  %0 = "ttir.conv2d"(%arg0, %arg1) <{dilation = 1 : i32, groups = 1 : i32, padding = array<i32: 1, 0, 2, 0>, stride = 1 : i32}> : (tensor<1x4x4x2xbf16>, tensor<3x2x1x1xbf16>) -> tensor<1x7x4x3xbf16>
  %1 = "ttir.relu6"(%0) : (tensor<1x7x4x3xbf16>) -> tensor<1x7x4x3xbf16>
  return %1 : tensor<1x7x4x3xbf16>
}
