// RUN: tilefuzz compile %s --passes canonicalize | filecheck %s

// CHECK-LABEL: @linear_without_bias(
// CHECK-NEXT: "ttir.matmul"{{.*}}transpose_b = true
// CHECK-NEXT: return
func.func @linear_without_bias(%arg0: tensor<2x3xf32>, %arg1: tensor<4x3xf32>) -> tensor<2x4xf32> {
  %0 = "ttir.linear"(%arg0, %arg1) <{transpose_a = false, transpose_b = true}> : (tensor<2x3xf32>, tensor<4x3xf32>) -> tensor<2x4xf32>
  return %0 : tensor<2x4xf32>
}

// CHECK-LABEL: @merged_batches(
// CHECK-NEXT: "ttir.matmul"(%arg0, %arg1)
// CHECK-NEXT: return
func.func @merged_batches(%arg0: tensor<2x3x4x5xf32>, %arg1: tensor<2x3x5x2xf32>) -> tensor<2x3x4x2xf32> {
  %0 = "ttir.reshape"(%arg0) <{shape = [6 : i32, 4 : i32, 5 : i32]}> : (tensor<2x3x4x5xf32>) -> tensor<6x4x5xf32>
  %1 = "ttir.reshape"(%arg1) <{shape = [6 : i32, 5 : i32, 2 : i32]}> : (tensor<2x3x5x2xf32>) -> tensor<6x5x2xf32>
  %2 = "ttir.matmul"(%0, %1) <{transpose_a = false, transpose_b = false}> : (tensor<6x4x5xf32>, tensor<6x5x2xf32>) -> tensor<6x4x2xf32>
  %3 = "ttir.reshape"(%2) <{shape = [2 : i32, 3 : i32, 4 : i32, 2 : i32]}> : (tensor<6x4x2xf32>) -> tensor<2x3x4x2xf32>
  return %3 : tensor<2x3x4x2xf32>
}

// CHECK-LABEL: @one_operand_squeezed(
// CHECK-NEXT: "ttir.reshape"
// CHECK-NEXT: "ttir.matmul"
// CHECK-NEXT: "ttir.reshape"
// CHECK-NEXT: return
func.func @one_operand_squeezed(%arg0: tensor<1x2x3x4xf32>, %arg1: tensor<2x4x5xf32>) -> tensor<1x2x3x5xf32> {
  %0 = "ttir.reshape"(%arg0) <{shape = [2 : i32, 3 : i32, 4 : i32]}> : (tensor<1x2x3x4xf32>) -> tensor<2x3x4xf32>
  %1 = "ttir.matmul"(%0, %arg1) <{transpose_a = false, transpose_b = false}> : (tensor<2x3x4xf32>, tensor<2x4x5xf32>) -> tensor<2x3x5xf32>
  %2 = "ttir.reshape"(%1) <{shape = [1 : i32, 2 : i32, 3 : i32, 5 : i32]}> : (tensor<2x3x5xf32>) -> tensor<1x2x3x5xf32>
  return %2 : tensor<1x2x3x5xf32>
}

// CHECK-LABEL: @batches_split_differently(
// CHECK-NEXT: "ttir.reshape"
// CHECK-NEXT: "ttir.reshape"
// CHECK-NEXT: "ttir.matmul"
// CHECK-NEXT: "ttir.reshape"
// CHECK-NEXT: return
func.func @batches_split_differently(%arg0: tensor<2x3x4x5xf32>, %arg1: tensor<3x2x5x2xf32>) -> tensor<2x3x4x2xf32> {
  %0 = "ttir.reshape"(%arg0) <{shape = [6 : i32, 4 : i32, 5 : i32]}> : (tensor<2x3x4x5xf32>) -> tensor<6x4x5xf32>
  %1 = "ttir.reshape"(%arg1) <{shape = [6 : i32, 5 : i32, 2 : i32]}> : (tensor<3x2x5x2xf32>) -> tensor<6x5x2xf32>
  %2 = "ttir.matmul"(%0, %1) <{transpose_a = false, transpose_b = false}> : (tensor<6x4x5xf32>, tensor<6x5x2xf32>) -> tensor<6x4x2xf32>
  %3 = "ttir.reshape"(%2) <{shape = [2 : i32, 3 : i32, 4 : i32, 2 : i32]}> : (tensor<6x4x2xf32>) -> tensor<2x3x4x2xf32>
  return %3 : tensor<2x3x4x2xf32>
}

// CHECK-LABEL: @prod_of_booleans(
// CHECK-NEXT: "ttir.logical_not"
// CHECK-NEXT: "ttir.min"
// CHECK-NEXT: return
func.func @prod_of_booleans(%arg0: tensor<4xf32>) -> tensor<1xf32> {
  %0 = "ttir.logical_not"(%arg0) : (tensor<4xf32>) -> tensor<4xf32>
  %1 = "ttir.prod"(%0) <{dim_arg = [0 : i32], keep_dim = true}> : (tensor<4xf32>) -> tensor<1xf32>
  return %1 : tensor<1xf32>
}

// CHECK-LABEL: @cumsum(
// CHECK-NEXT: "ttir.cumsum"{{.*}}dim = 1
// CHECK-NEXT: return
func.func @cumsum(%arg0: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = "ttir.cumsum"(%arg0) <{dim = -1 : i64}> : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: @identity_pool(
// CHECK-NEXT: return %arg0
func.func @identity_pool(%arg0: tensor<1x2x2x1xf32>) -> tensor<1x2x2x1xf32> {
  %0 = "ttir.max_pool2d"(%arg0) <{ceil_mode = false, dilation = array<i32: 1, 1>, kernel = array<i32: 1, 1>, padding = array<i32: 0, 0>, stride = array<i32: 1, 1>}> : (tensor<1x2x2x1xf32>) -> tensor<1x2x2x1xf32>
  return %0 : tensor<1x2x2x1xf32>
}

// CHECK-LABEL: @strided_pool(
// CHECK-NEXT: "ttir.max_pool2d"
// CHECK-NEXT: return
func.func @strided_pool(%arg0: tensor<1x2x2x1xf32>) -> tensor<1x1x1x1xf32> {
  %0 = "ttir.max_pool2d"(%arg0) <{ceil_mode = false, dilation = array<i32: 1, 1>, kernel = array<i32: 1, 1>, padding = array<i32: 0, 0>, stride = array<i32: 2, 2>}> : (tensor<1x2x2x1xf32>) -> tensor<1x1x1x1xf32>
  return %0 : tensor<1x1x1x1xf32>
}

// CHECK-LABEL: @column_of_indices(
// CHECK-NEXT: "ttir.reshape"{{.*}}-> tensor<3xi32>
// CHECK-NEXT: "ttir.embedding"
// CHECK-NEXT: "ttir.reshape"
// CHECK-NEXT: return
func.func @column_of_indices(%arg0: tensor<3x1xi32>, %arg1: tensor<5x4xbf16>) -> tensor<3x1x4xbf16> {
  %0 = "ttir.embedding"(%arg0, %arg1) : (tensor<3x1xi32>, tensor<5x4xbf16>) -> tensor<3x1x4xbf16>
  return %0 : tensor<3x1x4xbf16>
}
