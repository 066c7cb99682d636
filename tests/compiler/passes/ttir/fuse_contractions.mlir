// RUN: tilefuzz compile %s --passes fuse --optimization-level 1 | filecheck %s

// CHECK-LABEL: @linear(
// CHECK-NEXT: "ttir.linear"(%arg0, %arg1, %arg2)
// CHECK-NEXT: return
func.func @linear(%arg0: tensor<4x3xf32>, %arg1: tensor<3x4xf32>, %arg2: tensor<4xf32>) -> tensor<4x4xf32> {
  %0 = "ttir.matmul"(%arg0, %arg1) <{transpose_a = false, transpose_b = false}> : (tensor<4x3xf32>, tensor<3x4xf32>) -> tensor<4x4xf32>
  %1 = "ttir.reshape"(%arg2) <{shape = [1 : i32, 4 : i32]}> : (tensor<4xf32>) -> tensor<1x4xf32>
  %2 = "ttir.add"(%0, %1) : (tensor<4x4xf32>, tensor<1x4xf32>) -> tensor<4x4xf32>
  return %2 : tensor<4x4xf32>
}

// CHECK-LABEL: @column_bias(
// CHECK-NEXT: "ttir.reshape"
// CHECK-NEXT: "ttir.linear"{{.*}}tensor<4x1xf32>
// CHECK-NEXT: return
func.func @column_bias(%arg0: tensor<4x3xf32>, %arg1: tensor<3x4xf32>, %arg2: tensor<4xf32>) -> tensor<4x4xf32> {
  %0 = "ttir.matmul"(%arg0, %arg1) <{transpose_a = false, transpose_b = false}> : (tensor<4x3xf32>, tensor<3x4xf32>) -> tensor<4x4xf32>
  %1 = "ttir.reshape"(%arg2) <{shape = [4 : i32, 1 : i32]}> : (tensor<4xf32>) -> tensor<4x1xf32>
  %2 = "ttir.add"(%0, %1) : (tensor<4x4xf32>, tensor<4x1xf32>) -> tensor<4x4xf32>
  return %2 : tensor<4x4xf32>
}

// CHECK-LABEL: @product_with_a_second_user(
// CHECK-NEXT: "ttir.matmul"
// CHECK-NEXT: "ttir.add"
// CHECK-NEXT: return
func.func @product_with_a_second_user(%arg0: tensor<4x3xf32>, %arg1: tensor<3x4xf32>, %arg2: tensor<4xf32>) -> (tensor<4x4xf32>, tensor<4x4xf32>) {
  %0 = "ttir.matmul"(%arg0, %arg1) <{transpose_a = false, transpose_b = false}> : (tensor<4x3xf32>, tensor<3x4xf32>) -> tensor<4x4xf32>
  %1 = "ttir.add"(%0, %arg2) : (tensor<4x4xf32>, tensor<4xf32>) -> tensor<4x4xf32>
  return %1, %0 : tensor<4x4xf32>, tensor<4x4xf32>
}

// CHECK-LABEL: @integer_bias(
// CHECK-NEXT: "ttir.matmul"
// CHECK-NEXT: "ttir.add"
// CHECK-NEXT: return
func.func @integer_bias(%arg0: tensor<4x3xi32>, %arg1: tensor<3x4xi32>, %arg2: tensor<4xi32>) -> tensor<4x4xi32> {
  %0 = "ttir.matmul"(%arg0, %arg1) <{transpose_a = false, transpose_b = false}> : (tensor<4x3xi32>, tensor<3x4xi32>) -> tensor<4x4xi32>
  %1 = "ttir.add"(%0, %arg2) : (tensor<4x4xi32>, tensor<4xi32>) -> tensor<4x4xi32>
  return %1 : tensor<4x4xi32>
}

// CHECK-LABEL: @reshaped_product(
// CHECK-NEXT: "ttir.linear"(%arg0, %arg1, %arg2)
// CHECK-NEXT: "ttir.reshape"
// CHECK-NEXT: return
func.func @reshaped_product(%arg0: tensor<4x3xf32>, %arg1: tensor<3x4xf32>, %arg2: tensor<4xf32>) -> tensor<2x2x4xf32> {
  %0 = "ttir.matmul"(%arg0, %arg1) <{transpose_a = false, transpose_b = false}> : (tensor<4x3xf32>, tensor<3x4xf32>) -> tensor<4x4xf32>
  %1 = "ttir.reshape"(%0) <{shape = [2 : i32, 2 : i32, 4 : i32]}> : (tensor<4x4xf32>) -> tensor<2x2x4xf32>
  %2 = "ttir.add"(%1, %arg2) : (tensor<2x2x4xf32>, tensor<4xf32>) -> tensor<2x2x4xf32>
  return %2 : tensor<2x2x4xf32>
}

// CHECK-LABEL: @transpose_flag(
// CHECK-NEXT: "ttir.matmul"(%arg0, %arg1){{.*}}transpose_b = false
// CHECK-NEXT: return
func.func @transpose_flag(%arg0: tensor<2x3xf32>, %arg1: tensor<3x4xf32>) -> tensor<2x4xf32> {
  %0 = "ttir.permute"(%arg1) <{permutation = array<i64: 1, 0>}> : (tensor<3x4xf32>) -> tensor<4x3xf32>
  %1 = "ttir.matmul"(%arg0, %0) <{transpose_a = false, transpose_b = true}> : (tensor<2x3xf32>, tensor<4x3xf32>) -> tensor<2x4xf32>
  return %1 : tensor<2x4xf32>
}

// CHECK-LABEL: @slice_of_product(
// CHECK-NEXT: "ttir.slice_static"(%arg0){{.*}}-> tensor<3x2xf32>
// CHECK-NEXT: "ttir.matmul"
// CHECK-NEXT: return
func.func @slice_of_product(%arg0: tensor<3x4xf32>, %arg1: tensor<3x5xf32>) -> tensor<2x5xf32> {
  %0 = "ttir.matmul"(%arg0, %arg1) <{transpose_a = true, transpose_b = false}> : (tensor<3x4xf32>, tensor<3x5xf32>) -> tensor<4x5xf32>
  %1 = "ttir.slice_static"(%0) <{begins = [1 : i32, 0 : i32], ends = [3 : i32, 5 : i32], step = [1 : i32, 1 : i32]}> : (tensor<4x5xf32>) -> tensor<2x5xf32>
  return %1 : tensor<2x5xf32>
}

// CHECK-LABEL: @conv_bias(
// CHECK-NEXT: "ttir.reshape"
// CHECK-NEXT: "ttir.conv2d"{{.*}}tensor<1x1x1x3xbf16>
// CHECK-NEXT: return
func.func @conv_bias(%arg0: tensor<1x3x3x2xbf16>, %arg1: tensor<3x2x1x1xbf16> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg2: tensor<3xbf16>) -> tensor<1x3x3x3xbf16> {
  %0 = "ttir.conv2d"(%arg0, %arg1) <{batch_dim = 0 : i64, channel_dim = 3 : i64, dilation = array<i32: 1, 1>, groups = 1 : i32, height_dim = 1 : i64, padding = array<i32: 0, 0>, stride = array<i32: 1, 1>, width_dim = 2 : i64}> : (tensor<1x3x3x2xbf16>, tensor<3x2x1x1xbf16>) -> tensor<1x3x3x3xbf16>
  %1 = "ttir.add"(%0, %arg2) : (tensor<1x3x3x3xbf16>, tensor<3xbf16>) -> tensor<1x3x3x3xbf16>
  return %1 : tensor<1x3x3x3xbf16>
}

// CHECK-LABEL: @bias_along_the_width(
// CHECK-NEXT: "ttir.conv2d"
// CHECK-NEXT: "ttir.add"
// CHECK-NEXT: return
func.func @bias_along_the_width(%arg0: tensor<1x3x3x2xbf16>, %arg1: tensor<3x2x1x1xbf16> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg2: tensor<3x1xbf16>) -> tensor<1x3x3x3xbf16> {
  %0 = "ttir.conv2d"(%arg0, %arg1) <{batch_dim = 0 : i64, channel_dim = 3 : i64, dilation = array<i32: 1, 1>, groups = 1 : i32, height_dim = 1 : i64, padding = array<i32: 0, 0>, stride = array<i32: 1, 1>, width_dim = 2 : i64}> : (tensor<1x3x3x2xbf16>, tensor<3x2x1x1xbf16>) -> tensor<1x3x3x3xbf16>
  %1 = "ttir.add"(%0, %arg2) : (tensor<1x3x3x3xbf16>, tensor<3x1xbf16>) -> tensor<1x3x3x3xbf16>
  return %1 : tensor<1x3x3x3xbf16>
}

// CHECK-LABEL: @conv_scale(
// CHECK-NEXT: "ttir.typecast"
// CHECK-NEXT: "ttir.typecast"
// CHECK-NEXT: "ttir.typecast"
// CHECK-NEXT: "ttir.typecast"
// CHECK-NEXT: "ttir.reshape"
// CHECK-NEXT: "ttir.multiply"{{.*}}-> tensor<3x2x1x1xf32>
// CHECK-NEXT: "ttir.multiply"{{.*}}-> tensor<1x1x1x3xf32>
// CHECK-NEXT: "ttir.conv2d"
// CHECK-NEXT: "ttir.typecast"
// CHECK-NEXT: return
func.func @conv_scale(%arg0: tensor<1x3x3x2xbf16>, %arg1: tensor<3x2x1x1xbf16> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg2: tensor<1x1x1x3xbf16> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg3: tensor<1x1x1x3xbf16> {ttcore.argument_type = #ttcore.argument_type<parameter>}) -> tensor<1x3x3x3xbf16> {
  %0 = "ttir.conv2d"(%arg0, %arg1, %arg2) <{batch_dim = 0 : i64, channel_dim = 3 : i64, dilation = array<i32: 1, 1>, groups = 1 : i32, height_dim = 1 : i64, padding = array<i32: 0, 0>, stride = array<i32: 1, 1>, width_dim = 2 : i64}> : (tensor<1x3x3x2xbf16>, tensor<3x2x1x1xbf16>, tensor<1x1x1x3xbf16>) -> tensor<1x3x3x3xbf16>
  %1 = "ttir.multiply"(%0, %arg3) : (tensor<1x3x3x3xbf16>, tensor<1x1x1x3xbf16>) -> tensor<1x3x3x3xbf16>
  return %1 : tensor<1x3x3x3xbf16>
}

// CHECK-LABEL: @f32_conv_scale(
// CHECK-NEXT: "ttir.reshape"
// CHECK-NEXT: "ttir.multiply"{{.*}}-> tensor<3x2x1x1xf32>
// CHECK-NEXT: "ttir.conv2d"
// CHECK-NEXT: return
func.func @f32_conv_scale(%arg0: tensor<3xf32> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg1: tensor<1x3x3x2xf32>, %arg2: tensor<3x2x1x1xf32> {ttcore.argument_type = #ttcore.argument_type<parameter>}) -> tensor<1x3x3x3xf32> {
  %0 = "ttir.conv2d"(%arg1, %arg2) <{batch_dim = 0 : i64, channel_dim = 3 : i64, dilation = array<i32: 1, 1>, groups = 1 : i32, height_dim = 1 : i64, padding = array<i32: 0, 0>, stride = array<i32: 1, 1>, width_dim = 2 : i64}> : (tensor<1x3x3x2xf32>, tensor<3x2x1x1xf32>) -> tensor<1x3x3x3xf32>
  %1 = "ttir.multiply"(%arg0, %0) : (tensor<3xf32>, tensor<1x3x3x3xf32>) -> tensor<1x3x3x3xf32>
  return %1 : tensor<1x3x3x3xf32>
}

// CHECK-LABEL: @channel_first(
// CHECK-NEXT: "ttir.conv2d"
// CHECK-NEXT: "ttir.add"
// CHECK-NEXT: return
func.func @channel_first(%arg0: tensor<1x2x3x3xf32>, %arg1: tensor<3x2x1x1xf32>, %arg2: tensor<3xf32>) -> tensor<1x3x3x3xf32> {
  %0 = "ttir.conv2d"(%arg0, %arg1) <{batch_dim = 0 : i64, channel_dim = 1 : i64, dilation = array<i32: 1, 1>, groups = 1 : i32, height_dim = 2 : i64, padding = array<i32: 0, 0>, stride = array<i32: 1, 1>, width_dim = 3 : i64}> : (tensor<1x2x3x3xf32>, tensor<3x2x1x1xf32>) -> tensor<1x3x3x3xf32>
  %1 = "ttir.add"(%0, %arg2) : (tensor<1x3x3x3xf32>, tensor<3xf32>) -> tensor<1x3x3x3xf32>
  return %1 : tensor<1x3x3x3xf32>
}

// CHECK-LABEL: @scale_that_changes_each_run(
// CHECK-NEXT: "ttir.conv2d"
// CHECK-NEXT: "ttir.multiply"
// CHECK-NEXT: return
func.func @scale_that_changes_each_run(%arg0: tensor<1x3x3x2xbf16>, %arg1: tensor<3x2x1x1xbf16> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg2: tensor<1x1x1x3xbf16>) -> tensor<1x3x3x3xbf16> {
  %0 = "ttir.conv2d"(%arg0, %arg1) <{batch_dim = 0 : i64, channel_dim = 3 : i64, dilation = array<i32: 1, 1>, groups = 1 : i32, height_dim = 1 : i64, padding = array<i32: 0, 0>, stride = array<i32: 1, 1>, width_dim = 2 : i64}> : (tensor<1x3x3x2xbf16>, tensor<3x2x1x1xbf16>) -> tensor<1x3x3x3xbf16>
  %1 = "ttir.multiply"(%0, %arg2) : (tensor<1x3x3x3xbf16>, tensor<1x1x1x3xbf16>) -> tensor<1x3x3x3xbf16>
  return %1 : tensor<1x3x3x3xbf16>
}
