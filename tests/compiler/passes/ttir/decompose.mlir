// RUN: tilefuzz compile %s --passes decompose | filecheck %s

// CHECK-LABEL: @squeeze(
// CHECK-NEXT: "ttir.reshape"{{.*}}-> tensor<3xf32>
// CHECK-NEXT: "ttir.reshape"{{.*}}-> tensor<1x3xf32>
// CHECK-NEXT: return
func.func @squeeze(%arg0: tensor<3x1xf32>) -> tensor<1x3xf32> {
  %0 = "ttir.squeeze"(%arg0) <{dim = -1 : si32}> : (tensor<3x1xf32>) -> tensor<3xf32>
  %1 = "ttir.unsqueeze"(%0) <{dim = 0 : si32}> : (tensor<3xf32>) -> tensor<1x3xf32>
  return %1 : tensor<1x3xf32>
}

// CHECK-LABEL: @index(
// CHECK-NEXT: "ttir.slice_static"{{.*}}begins = [0 : i32, 1 : i32], ends = [3 : i32, -1 : i32], step = [1 : i32, 2 : i32]
// CHECK-NEXT: return
func.func @index(%arg0: tensor<3x8xf32>) -> tensor<3x3xf32> {
  %0 = "ttir.index"(%arg0) <{begin = 1 : i32, dim = 1 : i32, end = -1 : i32, step = 2 : i32}> : (tensor<3x8xf32>) -> tensor<3x3xf32>
  return %0 : tensor<3x3xf32>
}

// CHECK-LABEL: @negative_step(
// CHECK-NEXT: "ttir.slice_static"{{.*}}begins = [2 : i32], ends = [6 : i32], step = [3 : i32]
// CHECK-NEXT: "ttir.slice_static"{{.*}}begins = [1 : i32]
// CHECK-NEXT: "ttir.slice_static"{{.*}}begins = [0 : i32]
// CHECK-NEXT: "ttir.concat"
// CHECK-NEXT: return
func.func @negative_step(%arg0: tensor<8xf32>) -> tensor<2xf32> {
  %0 = "ttir.slice_static"(%arg0) <{begins = [5 : i32], ends = [1 : i32], step = [-3 : i32]}> : (tensor<8xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// CHECK-LABEL: @long_reverse(
// CHECK-NEXT: "ttir.pad"{{.*}}-> tensor<16xi32>
// CHECK-NEXT: "ttir.slice_static"
// CHECK-NEXT: "ttir.slice_static"
// CHECK-NEXT: "ttir.concat"
// CHECK-NEXT: "ttir.slice_static"
// CHECK-NEXT: "ttir.slice_static"
// CHECK-NEXT: "ttir.concat"
// CHECK-NEXT: "ttir.slice_static"
// CHECK-NEXT: "ttir.slice_static"
// CHECK-NEXT: "ttir.concat"
// CHECK-NEXT: "ttir.slice_static"
// CHECK-NEXT: "ttir.slice_static"
// CHECK-NEXT: "ttir.concat"
// CHECK-NEXT: "ttir.slice_static"{{.*}}begins = [3 : i32]
// CHECK-NEXT: return
func.func @long_reverse(%arg0: tensor<13xi32>) -> tensor<13xi32> {
  %0 = "ttir.reverse"(%arg0) <{dimensions = array<i64: 0>}> : (tensor<13xi32>) -> tensor<13xi32>
  return %0 : tensor<13xi32>
}

// CHECK-LABEL: @negative_pad(
// CHECK-NEXT: "ttir.slice_static"{{.*}}begins = [1 : i32], ends = [2 : i32]
// CHECK-NEXT: "ttir.pad"{{.*}}array<i32: 0, 2>
// CHECK-NEXT: return
func.func @negative_pad(%arg0: tensor<2xf32>) -> tensor<3xf32> {
  %0 = "ttir.pad"(%arg0) <{padding = array<i32: -1, 2>, value = 1.000000e+00 : f32}> : (tensor<2xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// CHECK-LABEL: @all_cropped(
// CHECK-NEXT: "ttir.full"
// CHECK-NEXT: return
func.func @all_cropped(%arg0: tensor<2xf32>) -> tensor<3xf32> {
  %0 = "ttir.pad"(%arg0) <{padding = array<i32: -3, 4>, value = 1.000000e+00 : f32}> : (tensor<2xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// CHECK-LABEL: @reduce_and(
// CHECK-NEXT: "ttir.full"
// CHECK-NEXT: "ttir.ne"
// CHECK-NEXT: "ttir.min"
// CHECK-NEXT: "ttir.typecast"{{.*}}-> tensor<3x1xi1>
// CHECK-NEXT: return
func.func @reduce_and(%arg0: tensor<3x4xf32>) -> tensor<3x1xi1> {
  %0 = "ttir.reduce_and"(%arg0) <{dim_arg = [1 : i32], keep_dim = true}> : (tensor<3x4xf32>) -> tensor<3x1xi1>
  return %0 : tensor<3x1xi1>
}

// CHECK-LABEL: @argmax_over_two_axes(
// CHECK-NEXT: "ttir.permute"{{.*}}array<i64: 1, 0, 2>
// CHECK-NEXT: "ttir.reshape"{{.*}}-> tensor<3x8xf32>
// CHECK-NEXT: "ttir.argmax"{{.*}}dim_arg = [1 : i32]
// CHECK-NEXT: "ttir.reshape"
// CHECK-NEXT: return
func.func @argmax_over_two_axes(%arg0: tensor<2x3x4xf32>) -> tensor<1x3x1xi32> {
  %0 = "ttir.argmax"(%arg0) <{dim_arg = [2 : i32, 0 : i32], keep_dim = true}> : (tensor<2x3x4xf32>) -> tensor<1x3x1xi32>
  return %0 : tensor<1x3x1xi32>
}

// CHECK-LABEL: @sum_over_two_axes(
// CHECK-NEXT: "ttir.sum"
// CHECK-NEXT: return
func.func @sum_over_two_axes(%arg0: tensor<2x3x4xf32>) -> tensor<1x3x1xf32> {
  %0 = "ttir.sum"(%arg0) <{dim_arg = [2 : i32, 0 : i32], keep_dim = true}> : (tensor<2x3x4xf32>) -> tensor<1x3x1xf32>
  return %0 : tensor<1x3x1xf32>
}

// CHECK-LABEL: @dot_general(
// CHECK-NEXT: "ttir.permute"(%arg1){{.*}}array<i64: 2, 1, 0>
// CHECK-NEXT: "ttir.matmul"(%arg0
// CHECK-NEXT: return
func.func @dot_general(%arg0: tensor<2x3x4xf32>, %arg1: tensor<5x4x2xf32>) -> tensor<2x3x5xf32> {
  %0 = "ttir.dot_general"(%arg0, %arg1) <{batch_dims_lhs = array<i64: 0>, batch_dims_rhs = array<i64: 2>, contract_dims_lhs = array<i64: 2>, contract_dims_rhs = array<i64: 1>}> : (tensor<2x3x4xf32>, tensor<5x4x2xf32>) -> tensor<2x3x5xf32>
  return %0 : tensor<2x3x5xf32>
}

// CHECK-LABEL: @outer_product(
// CHECK-NEXT: "ttir.reshape"{{.*}}-> tensor<3x1xf32>
// CHECK-NEXT: "ttir.reshape"{{.*}}-> tensor<1x5xf32>
// CHECK-NEXT: "ttir.multiply"
// CHECK-NEXT: return
func.func @outer_product(%arg0: tensor<3xf32>, %arg1: tensor<5xf32>) -> tensor<3x5xf32> {
  %0 = "ttir.dot_general"(%arg0, %arg1) <{batch_dims_lhs = array<i64>, batch_dims_rhs = array<i64>, contract_dims_lhs = array<i64>, contract_dims_rhs = array<i64>}> : (tensor<3xf32>, tensor<5xf32>) -> tensor<3x5xf32>
  return %0 : tensor<3x5xf32>
}

// CHECK-LABEL: @batches_of_two_ranks(
// CHECK-NEXT: "ttir.reshape"{{.*}}-> tensor<1x2x4x5xf32>
// CHECK-NEXT: "ttir.matmul"
// CHECK-NEXT: return
func.func @batches_of_two_ranks(%arg0: tensor<3x2x3x4xf32>, %arg1: tensor<2x4x5xf32>) -> tensor<3x2x3x5xf32> {
  %0 = "ttir.matmul"(%arg0, %arg1) <{transpose_a = false, transpose_b = false}> : (tensor<3x2x3x4xf32>, tensor<2x4x5xf32>) -> tensor<3x2x3x5xf32>
  return %0 : tensor<3x2x3x5xf32>
}

// CHECK-LABEL: @arange(
// CHECK-NEXT: "ttir.arange"{{.*}}-> tensor<3xi32>
// CHECK-NEXT: "ttir.reshape"{{.*}}-> tensor<3x1xi32>
// CHECK-NEXT: "ttir.broadcast"
// CHECK-NEXT: return
func.func @arange() -> tensor<3x4xi32> {
  %0 = "ttir.arange"() <{arange_dimension = 0 : i64, end = 7 : si64, start = 1 : si64, step = 2 : si64}> : () -> tensor<3x4xi32>
  return %0 : tensor<3x4xi32>
}

// CHECK-LABEL: @channel_first_conv(
// CHECK-NEXT: "ttir.permute"{{.*}}array<i64: 0, 2, 3, 1>
// CHECK-NEXT: "ttir.reshape"{{.*}}-> tensor<1x1x1x3xf32>
// CHECK-NEXT: "ttir.conv2d"
// CHECK-NEXT: "ttir.permute"{{.*}}array<i64: 0, 3, 1, 2>
// CHECK-NEXT: return
func.func @channel_first_conv(%arg0: tensor<1x2x4x5xf32>, %arg1: tensor<3x2x1x1xf32>, %arg2: tensor<1x3x1x1xf32>) -> tensor<1x3x4x5xf32> {
  %0 = "ttir.conv2d"(%arg0, %arg1, %arg2) <{batch_dim = 0 : i64, channel_dim = 1 : i64, dilation = array<i32: 1, 1>, groups = 1 : i32, height_dim = 2 : i64, padding = array<i32: 0, 0>, stride = array<i32: 1, 1>, width_dim = 3 : i64}> : (tensor<1x2x4x5xf32>, tensor<3x2x1x1xf32>, tensor<1x3x1x1xf32>) -> tensor<1x3x4x5xf32>
  return %0 : tensor<1x3x4x5xf32>
}

// CHECK-LABEL: @norm_over_two_axes(
// CHECK-NEXT: "ttir.reshape"{{.*}}-> tensor<2x12xf32>
// CHECK-NEXT: "ttir.reshape"{{.*}}-> tensor<12xf32>
// CHECK-NEXT: "ttir.layer_norm"{{.*}}array<i32: 1, 0, 1>
// CHECK-NEXT: "ttir.reshape"
// CHECK-NEXT: return
func.func @norm_over_two_axes(%arg0: tensor<2x3x4xf32>, %arg1: tensor<3x4xf32>) -> tensor<2x3x4xf32> {
  %0 = "ttir.layer_norm"(%arg0, %arg1) <{epsilon = 1.000000e-05 : f32, normalized_shape = array<i64: 3, 4>, operandSegmentSizes = array<i32: 1, 0, 1>}> : (tensor<2x3x4xf32>, tensor<3x4xf32>) -> tensor<2x3x4xf32>
  return %0 : tensor<2x3x4xf32>
}

// CHECK-LABEL: @batch_norm_of_a_matrix(
// CHECK-NEXT: "ttir.permute"
// CHECK-NEXT: "ttir.reshape"{{.*}}-> tensor<1x3x1x5xf32>
// CHECK-NEXT: "ttir.batch_norm_inference"
// CHECK-NEXT: "ttir.reshape"
// CHECK-NEXT: "ttir.permute"
// CHECK-NEXT: return
func.func @batch_norm_of_a_matrix(%arg0: tensor<5x3xf32>, %arg1: tensor<1x3x1x1xf32>, %arg2: tensor<1x3x1x1xf32>, %arg3: tensor<1x3x1x1xf32>, %arg4: tensor<1x3x1x1xf32>) -> tensor<5x3xf32> {
  %0 = "ttir.batch_norm_inference"(%arg0, %arg1, %arg2, %arg3, %arg4) <{dimension = 1 : i32, epsilon = 5.000000e-01 : f32}> : (tensor<5x3xf32>, tensor<1x3x1x1xf32>, tensor<1x3x1x1xf32>, tensor<1x3x1x1xf32>, tensor<1x3x1x1xf32>) -> tensor<5x3xf32>
  return %0 : tensor<5x3xf32>
}

// CHECK-LABEL: @high_axis(
// CHECK-NEXT: "ttir.reshape"
// CHECK-NEXT: "ttir.broadcast"
// CHECK-NEXT: "ttir.add"
// CHECK-NEXT: return
func.func @high_axis(%arg0: tensor<2xf32>, %arg1: tensor<2x1x1x1x1x1x2xf32>) -> tensor<2x1x1x1x1x1x2xf32> {
  %0 = "ttir.add"(%arg0, %arg1) : (tensor<2xf32>, tensor<2x1x1x1x1x1x2xf32>) -> tensor<2x1x1x1x1x1x2xf32>
  return %0 : tensor<2x1x1x1x1x1x2xf32>
}
