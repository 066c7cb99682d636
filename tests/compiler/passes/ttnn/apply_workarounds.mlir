// RUN: tilefuzz compile %s --passes assign-layouts,lower-to-ttnn,fuse-activations,apply-workarounds | filecheck %s

// CHECK-LABEL: func.func @full_bias(
// CHECK: ttnn.matmul
// CHECK-NEXT: ttnn.add
// CHECK-NEXT: ttnn.sigmoid
func.func @full_bias(%arg0: tensor<2x3xf32>, %arg1: tensor<3x4xf32>, %arg2: tensor<2x4xf32>) -> tensor<2x4xf32> {
  %0 = "ttir.linear"(%arg0, %arg1, %arg2) : (tensor<2x3xf32>, tensor<3x4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
  %1 = "ttir.sigmoid"(%0) : (tensor<2x4xf32>) -> tensor<2x4xf32>
  return %1 : tensor<2x4xf32>
}

// CHECK-LABEL: func.func @row_bias(
// CHECK: ttnn.linear
// CHECK-NEXT: return
func.func @row_bias(%arg0: tensor<2x3xf32>, %arg1: tensor<3x4xf32>, %arg2: tensor<1x4xf32>) -> tensor<2x4xf32> {
  %0 = "ttir.linear"(%arg0, %arg1, %arg2) : (tensor<2x3xf32>, tensor<3x4xf32>, tensor<1x4xf32>) -> tensor<2x4xf32>
  return %0 : tensor<2x4xf32>
}

// CHECK-LABEL: func.func @vectors(
// CHECK: "ttnn.matmul"{{.*}}(tensor<1x3xf32{{.*}}tensor<3x1xf32
func.func @vectors(%arg0: tensor<3xf32>, %arg1: tensor<3xf32>) -> tensor<f32> {
  %0 = "ttir.matmul"(%arg0, %arg1) : (tensor<3xf32>, tensor<3xf32>) -> tensor<f32>
  return %0 : tensor<f32>
}

// CHECK-LABEL: func.func @integer_prod(
// CHECK-NOT: f32
// CHECK-COUNT-3: ttnn.multiply
// CHECK-NEXT: ttnn.reshape
func.func @integer_prod(%arg0: tensor<2x5xi32>) -> tensor<2xi32> {
  %0 = "ttir.prod"(%arg0) <{dim_arg = [1 : i32], keep_dim = false}> : (tensor<2x5xi32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

// CHECK-LABEL: func.func @integer_argmax(
// CHECK: ttnn.permute
// CHECK: "ttnn.argmax"{{.*}}dim = 1{{.*}} -> tensor<5x1xui32
func.func @integer_argmax(%arg0: tensor<2x5xi32>) -> tensor<5xi32> {
  %0 = "ttir.argmax"(%arg0) <{dim_arg = [0 : i32], keep_dim = false}> : (tensor<2x5xi32>) -> tensor<5xi32>
  return %0 : tensor<5xi32>
}

// CHECK-LABEL: func.func @integer_sign(
// CHECK: "ttnn.clamp_scalar"(%arg0) <{max = 1 : i32, min = -1 : i32}>
func.func @integer_sign(%arg0: tensor<4xi32>) -> tensor<4xi32> {
  %0 = "ttir.sign"(%arg0) : (tensor<4xi32>) -> tensor<4xi32>
  return %0 : tensor<4xi32>
}

// CHECK-LABEL: func.func @unsigned_clamp(
// CHECK: fill_value = 0
// CHECK: ttnn.maximum
// CHECK: ttnn.minimum
func.func @unsigned_clamp(%arg0: tensor<4xui32>) -> tensor<4xui32> {
  %0 = "ttir.clamp_scalar"(%arg0) <{max = 9 : i32, min = -3 : i32}> : (tensor<4xui32>) -> tensor<4xui32>
  return %0 : tensor<4xui32>
}

// CHECK-LABEL: func.func @unsigned_neg(
// CHECK: "ttnn.neg"{{.*}} -> tensor<4xsi32
func.func @unsigned_neg(%arg0: tensor<4xui32>) -> tensor<4xui32> {
  %0 = "ttir.neg"(%arg0) : (tensor<4xui32>) -> tensor<4xui32>
  return %0 : tensor<4xui32>
}

// CHECK-LABEL: func.func @narrow_sum_wraps(
// CHECK: "ttnn.add"{{.*}} -> tensor<4xsi32
// CHECK: ttnn.bitwise_and
func.func @narrow_sum_wraps(%arg0: tensor<4xui16>) -> tensor<4xui16> {
  %0 = "ttir.add"(%arg0, %arg0) : (tensor<4xui16>, tensor<4xui16>) -> tensor<4xui16>
  return %0 : tensor<4xui16>
}

// CHECK-LABEL: func.func @fractional_predicate(
// CHECK: ttnn.logical_not
// CHECK: "ttnn.where"(%{{[0-9]+}}, %arg2, %arg1)
func.func @fractional_predicate(%arg0: tensor<4xf32>, %arg1: tensor<4xi32>, %arg2: tensor<4xi32>) -> tensor<4xi32> {
  %0 = "ttir.where"(%arg0, %arg1, %arg2) : (tensor<4xf32>, tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  return %0 : tensor<4xi32>
}

// CHECK-LABEL: func.func @pad_rank_five(
// CHECK: "ttnn.pad"{{.*}} -> tensor<4x4x4xf32
func.func @pad_rank_five(%arg0: tensor<2x2x3x2x2xf32>) -> tensor<2x2x4x2x2xf32> {
  %0 = "ttir.pad"(%arg0) <{padding = array<i32: 0, 0, 0, 0, 0, 1, 0, 0, 0, 0>, value = 0.0 : f32}> : (tensor<2x2x3x2x2xf32>) -> tensor<2x2x4x2x2xf32>
  return %0 : tensor<2x2x4x2x2xf32>
}

// CHECK-LABEL: func.func @bilinear(
// CHECK: "ttnn.upsample"{{.*}} -> tensor<1x4x4x32xbf16
// CHECK: "ttnn.slice_static"{{.*}} -> tensor<1x4x4x3xf32
func.func @bilinear(%arg0: tensor<1x2x2x3xf32>) -> tensor<1x4x4x3xf32> {
  %0 = "ttir.upsample2d"(%arg0) <{mode = "bilinear", scale_factor = 2 : si32}> : (tensor<1x2x2x3xf32>) -> tensor<1x4x4x3xf32>
  return %0 : tensor<1x4x4x3xf32>
}

// CHECK-LABEL: func.func @embedding(
// CHECK: "ttnn.embedding"{{.*}}(tensor<2xui32{{.*}}tensor<9x4xbf16
// CHECK-NEXT: "ttnn.to_tensor_spec"{{.*}} -> tensor<2x4xf32
func.func @embedding(%arg0: tensor<2xi32>, %arg1: tensor<1x1x1x9x4xf32>) -> tensor<2x4xf32> {
  %0 = "ttir.embedding"(%arg0, %arg1) : (tensor<2xi32>, tensor<1x1x1x9x4xf32>) -> tensor<2x4xf32>
  return %0 : tensor<2x4xf32>
}
