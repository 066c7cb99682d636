// RUN: tilefuzz compile %s --passes canonicalize | filecheck %s

// CHECK-LABEL: @splat(
// CHECK-NEXT: "ttir.full"{{.*}}fill_value = 33554435 : i32
// CHECK-NEXT: return
func.func @splat() -> tensor<2x3xi32> {
  %0 = "ttir.constant"() <{value = dense<33554435> : tensor<2x3xi32>}> : () -> tensor<2x3xi32>
  return %0 : tensor<2x3xi32>
}

// CHECK-LABEL: @splat_beyond_i32(
// CHECK-NEXT: "ttir.constant"
// CHECK-NEXT: return
func.func @splat_beyond_i32() -> tensor<2xui32> {
  %0 = "ttir.constant"() <{value = dense<4000000000> : tensor<2xui32>}> : () -> tensor<2xui32>
  return %0 : tensor<2xui32>
}

// CHECK-LABEL: @division_truncates(
// CHECK-NEXT: "ttir.constant"{{.*}}dense<[-3, 3]>
// CHECK-NEXT: return
func.func @division_truncates() -> tensor<2xi32> {
  %0 = "ttir.constant"() <{value = dense<[-7, 7]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %1 = "ttir.full"() <{fill_value = 2 : i32, shape = array<i32: 1>}> : () -> tensor<1xi32>
  %2 = "ttir.div"(%0, %1) : (tensor<2xi32>, tensor<1xi32>) -> tensor<2xi32>
  return %2 : tensor<2xi32>
}

// CHECK-LABEL: @sum_wraps(
// CHECK-NEXT: "ttir.full"{{.*}}fill_value = 44
// CHECK-NEXT: return
func.func @sum_wraps() -> tensor<1xui8> {
  %0 = "ttir.full"() <{fill_value = 200 : i32, shape = array<i32: 1>}> : () -> tensor<1xui8>
  %1 = "ttir.full"() <{fill_value = 100 : i32, shape = array<i32: 1>}> : () -> tensor<1xui8>
  %2 = "ttir.add"(%0, %1) : (tensor<1xui8>, tensor<1xui8>) -> tensor<1xui8>
  return %2 : tensor<1xui8>
}

// CHECK-LABEL: @out_of_domain(
// CHECK-NEXT: "ttir.full"
// CHECK-NEXT: "ttir.log"
// CHECK-NEXT: "ttir.neg"
// CHECK-NEXT: return
func.func @out_of_domain(%arg0: tensor<2xf32>) -> (tensor<1xf32>, tensor<2xf32>) {
  %0 = "ttir.full"() <{fill_value = -1.000000e+00 : f32, shape = array<i32: 1>}> : () -> tensor<1xf32>
  %1 = "ttir.log"(%0) : (tensor<1xf32>) -> tensor<1xf32>
  %2 = "ttir.neg"(%arg0) : (tensor<2xf32>) -> tensor<2xf32>
  return %1, %2 : tensor<1xf32>, tensor<2xf32>
}

// CHECK-LABEL: @bits_of_a_float(
// CHECK-NEXT: "ttir.full"
// CHECK-NEXT: "ttir.bitwise_not"
// CHECK-NEXT: "ttir.neg"
// CHECK-NEXT: return
func.func @bits_of_a_float(%arg0: tensor<2xf32>) -> (tensor<1xf32>, tensor<2xf32>) {
  %0 = "ttir.full"() <{fill_value = 1.000000e+00 : f32, shape = array<i32: 1>}> : () -> tensor<1xf32>
  %1 = "ttir.bitwise_not"(%0) : (tensor<1xf32>) -> tensor<1xf32>
  %2 = "ttir.neg"(%arg0) : (tensor<2xf32>) -> tensor<2xf32>
  return %1, %2 : tensor<1xf32>, tensor<2xf32>
}

// CHECK-LABEL: @movement(
// CHECK-NEXT: "ttir.constant"{{.*}}3, 6
// CHECK-NEXT: return
func.func @movement() -> tensor<1x2xi32> {
  %0 = "ttir.constant"() <{value = dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>}> : () -> tensor<2x3xi32>
  %1 = "ttir.permute"(%0) <{permutation = array<i64: 1, 0>}> : (tensor<2x3xi32>) -> tensor<3x2xi32>
  %2 = "ttir.slice_static"(%1) <{begins = [-1 : i32, 0 : i32], ends = [3 : i32, 2 : i32], step = [1 : i32, 1 : i32]}> : (tensor<3x2xi32>) -> tensor<1x2xi32>
  return %2 : tensor<1x2xi32>
}

// CHECK-LABEL: @sum_of_splat(
// CHECK-NEXT: "ttir.full"{{.*}}fill_value = 10
// CHECK-NEXT: return
func.func @sum_of_splat() -> tensor<3x1xi32> {
  %0 = "ttir.full"() <{fill_value = 2 : i32, shape = array<i32: 3, 5>}> : () -> tensor<3x5xi32>
  %1 = "ttir.sum"(%0) <{dim_arg = [1 : i32], keep_dim = true}> : (tensor<3x5xi32>) -> tensor<3x1xi32>
  return %1 : tensor<3x1xi32>
}

// CHECK-LABEL: @pool_of_splat(
// CHECK-NEXT: "ttir.full"{{.*}}-> tensor<1x2x2x1xf32>
// CHECK-NEXT: return
func.func @pool_of_splat() -> tensor<1x2x2x1xf32> {
  %0 = "ttir.full"() <{fill_value = 2.000000e+00 : f32, shape = array<i32: 1, 4, 4, 1>}> : () -> tensor<1x4x4x1xf32>
  %1 = "ttir.avg_pool2d"(%0) <{ceil_mode = false, count_include_pad = true, dilation = array<i32: 1, 1>, kernel = array<i32: 3, 3>, padding = array<i32: 0, 0>, stride = array<i32: 1, 1>}> : (tensor<1x4x4x1xf32>) -> tensor<1x2x2x1xf32>
  return %1 : tensor<1x2x2x1xf32>
}

// CHECK-LABEL: @padded_pool_of_splat(
// CHECK-NEXT: "ttir.full"
// CHECK-NEXT: "ttir.avg_pool2d"
// CHECK-NEXT: return
func.func @padded_pool_of_splat() -> tensor<1x4x4x1xf32> {
  %0 = "ttir.full"() <{fill_value = 2.000000e+00 : f32, shape = array<i32: 1, 4, 4, 1>}> : () -> tensor<1x4x4x1xf32>
  %1 = "ttir.avg_pool2d"(%0) <{ceil_mode = false, count_include_pad = true, dilation = array<i32: 1, 1>, kernel = array<i32: 3, 3>, padding = array<i32: 1, 1>, stride = array<i32: 1, 1>}> : (tensor<1x4x4x1xf32>) -> tensor<1x4x4x1xf32>
  return %1 : tensor<1x4x4x1xf32>
}
