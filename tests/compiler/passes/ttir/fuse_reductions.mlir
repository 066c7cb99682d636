// RUN: tilefuzz compile %s --passes fuse | filecheck %s

// CHECK-LABEL: @keep_dim(
// CHECK-NEXT: "ttir.sum"{{.*}}keep_dim = true
// CHECK-NEXT: return
func.func @keep_dim(%arg0: tensor<3x4xf32>) -> tensor<3x1xf32> {
  %0 = "ttir.sum"(%arg0) <{dim_arg = [1 : i32], keep_dim = false}> : (tensor<3x4xf32>) -> tensor<3xf32>
  %1 = "ttir.reshape"(%0) <{shape = [3 : i32, 1 : i32]}> : (tensor<3xf32>) -> tensor<3x1xf32>
  return %1 : tensor<3x1xf32>
}

// CHECK-LABEL: @unit_axis_elsewhere(
// CHECK-NEXT: "ttir.sum"
// CHECK-NEXT: "ttir.reshape"
// CHECK-NEXT: return
func.func @unit_axis_elsewhere(%arg0: tensor<3x4xf32>) -> tensor<1x3xf32> {
  %0 = "ttir.sum"(%arg0) <{dim_arg = [1 : i32], keep_dim = false}> : (tensor<3x4xf32>) -> tensor<3xf32>
  %1 = "ttir.reshape"(%0) <{shape = [1 : i32, 3 : i32]}> : (tensor<3xf32>) -> tensor<1x3xf32>
  return %1 : tensor<1x3xf32>
}

// CHECK-LABEL: @mean_by_division(
// CHECK-NEXT: "ttir.mean"(%arg0)
// CHECK-NEXT: return
func.func @mean_by_division(%arg0: tensor<4x3xf32>) -> tensor<4x1xf32> {
  %0 = "ttir.sum"(%arg0) <{dim_arg = [1 : i32], keep_dim = true}> : (tensor<4x3xf32>) -> tensor<4x1xf32>
  %1 = "ttir.full"() <{fill_value = 3.000000e+00 : f32, shape = array<i32: 1>}> : () -> tensor<1xf32>
  %2 = "ttir.div"(%0, %1) : (tensor<4x1xf32>, tensor<1xf32>) -> tensor<4x1xf32>
  return %2 : tensor<4x1xf32>
}

// CHECK-LABEL: @mean_by_a_quarter(
// CHECK-NEXT: "ttir.mean"(%arg0)
// CHECK-NEXT: return
func.func @mean_by_a_quarter(%arg0: tensor<3x4xf32>) -> tensor<3x1xf32> {
  %0 = "ttir.full"() <{fill_value = 2.500000e-01 : f32, shape = array<i32: 1>}> : () -> tensor<1xf32>
  %1 = "ttir.sum"(%arg0) <{dim_arg = [1 : i32], keep_dim = true}> : (tensor<3x4xf32>) -> tensor<3x1xf32>
  %2 = "ttir.multiply"(%0, %1) : (tensor<1xf32>, tensor<3x1xf32>) -> tensor<3x1xf32>
  return %2 : tensor<3x1xf32>
}

// CHECK-LABEL: @no_float_is_a_third(
// CHECK-NEXT: "ttir.full"
// CHECK-NEXT: "ttir.sum"
// CHECK-NEXT: "ttir.multiply"
// CHECK-NEXT: return
func.func @no_float_is_a_third(%arg0: tensor<4x3xf32>) -> tensor<4x1xf32> {
  %0 = "ttir.full"() <{fill_value = 3.33333343e-01 : f32, shape = array<i32: 1>}> : () -> tensor<1xf32>
  %1 = "ttir.sum"(%arg0) <{dim_arg = [1 : i32], keep_dim = true}> : (tensor<4x3xf32>) -> tensor<4x1xf32>
  %2 = "ttir.multiply"(%0, %1) : (tensor<1xf32>, tensor<4x1xf32>) -> tensor<4x1xf32>
  return %2 : tensor<4x1xf32>
}

// CHECK-LABEL: @spatial_mean(
// CHECK-NEXT: "ttir.reshape"{{.*}}-> tensor<1x1x6x4xf32>
// CHECK-NEXT: "ttir.mean"{{.*}}dim_arg = [2 : i32]
// CHECK-NEXT: return
func.func @spatial_mean(%arg0: tensor<1x2x3x4xf32>) -> tensor<1x1x1x4xf32> {
  %0 = "ttir.mean"(%arg0) <{dim_arg = [1 : i32, 2 : i32], keep_dim = true}> : (tensor<1x2x3x4xf32>) -> tensor<1x1x1x4xf32>
  return %0 : tensor<1x1x1x4xf32>
}

// CHECK-LABEL: @softmax(
// CHECK-NEXT: "ttir.softmax"(%arg0){{.*}}dimension = 1
// CHECK-NEXT: return
func.func @softmax(%arg0: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %0 = "ttir.max"(%arg0) <{dim_arg = [-1 : i32], keep_dim = true}> : (tensor<4x4xf32>) -> tensor<4x1xf32>
  %1 = "ttir.subtract"(%arg0, %0) : (tensor<4x4xf32>, tensor<4x1xf32>) -> tensor<4x4xf32>
  %2 = "ttir.exp"(%1) : (tensor<4x4xf32>) -> tensor<4x4xf32>
  %3 = "ttir.sum"(%2) <{dim_arg = [1 : i32], keep_dim = true}> : (tensor<4x4xf32>) -> tensor<4x1xf32>
  %4 = "ttir.div"(%2, %3) : (tensor<4x4xf32>, tensor<4x1xf32>) -> tensor<4x4xf32>
  return %4 : tensor<4x4xf32>
}

// CHECK-LABEL: @shifted_along_another_axis(
// CHECK-NEXT: "ttir.max"
// CHECK-NEXT: "ttir.subtract"
// CHECK-NEXT: "ttir.softmax"
// CHECK-NEXT: return
func.func @shifted_along_another_axis(%arg0: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %0 = "ttir.max"(%arg0) <{dim_arg = [0 : i32], keep_dim = true}> : (tensor<4x4xf32>) -> tensor<1x4xf32>
  %1 = "ttir.subtract"(%arg0, %0) : (tensor<4x4xf32>, tensor<1x4xf32>) -> tensor<4x4xf32>
  %2 = "ttir.exp"(%1) : (tensor<4x4xf32>) -> tensor<4x4xf32>
  %3 = "ttir.sum"(%2) <{dim_arg = [1 : i32], keep_dim = true}> : (tensor<4x4xf32>) -> tensor<4x1xf32>
  %4 = "ttir.div"(%2, %3) : (tensor<4x4xf32>, tensor<4x1xf32>) -> tensor<4x4xf32>
  return %4 : tensor<4x4xf32>
}

// CHECK-LABEL: @sum_that_drops_its_axis(
// CHECK-NEXT: "ttir.max"
// CHECK-NEXT: "ttir.subtract"
// CHECK-NEXT: "ttir.exp"
// CHECK-NEXT: "ttir.sum"
// CHECK-NEXT: "ttir.div"
// CHECK-NEXT: return
func.func @sum_that_drops_its_axis(%arg0: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %0 = "ttir.max"(%arg0) <{dim_arg = [1 : i32], keep_dim = true}> : (tensor<4x4xf32>) -> tensor<4x1xf32>
  %1 = "ttir.subtract"(%arg0, %0) : (tensor<4x4xf32>, tensor<4x1xf32>) -> tensor<4x4xf32>
  %2 = "ttir.exp"(%1) : (tensor<4x4xf32>) -> tensor<4x4xf32>
  %3 = "ttir.sum"(%2) <{dim_arg = [1 : i32], keep_dim = false}> : (tensor<4x4xf32>) -> tensor<4xf32>
  %4 = "ttir.div"(%2, %3) : (tensor<4x4xf32>, tensor<4xf32>) -> tensor<4x4xf32>
  return %4 : tensor<4x4xf32>
}

// CHECK-LABEL: @rms_norm(
// CHECK-NEXT: "ttir.rms_norm"(%arg0, %arg1){{.*}}epsilon = 5
// CHECK-NEXT: return
func.func @rms_norm(%arg0: tensor<4x4xf32>, %arg1: tensor<4xf32>) -> tensor<4x4xf32> {
  %0 = "ttir.multiply"(%arg0, %arg0) : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
  %1 = "ttir.mean"(%0) <{dim_arg = [1 : i32], keep_dim = true}> : (tensor<4x4xf32>) -> tensor<4x1xf32>
  %2 = "ttir.full"() <{fill_value = 5.000000e-01 : f32, shape = array<i32: 1>}> : () -> tensor<1xf32>
  %3 = "ttir.add"(%1, %2) : (tensor<4x1xf32>, tensor<1xf32>) -> tensor<4x1xf32>
  %4 = "ttir.rsqrt"(%3) : (tensor<4x1xf32>) -> tensor<4x1xf32>
  %5 = "ttir.multiply"(%arg0, %4) : (tensor<4x4xf32>, tensor<4x1xf32>) -> tensor<4x4xf32>
  %6 = "ttir.multiply"(%5, %arg1) : (tensor<4x4xf32>, tensor<4xf32>) -> tensor<4x4xf32>
  return %6 : tensor<4x4xf32>
}

// CHECK-LABEL: @weight_along_the_rows(
// CHECK-NEXT: "ttir.rms_norm"(%arg0)
// CHECK-NEXT: "ttir.multiply"
// CHECK-NEXT: return
func.func @weight_along_the_rows(%arg0: tensor<4x4xf32>, %arg1: tensor<4x1xf32>) -> tensor<4x4xf32> {
  %0 = "ttir.multiply"(%arg0, %arg0) : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
  %1 = "ttir.mean"(%0) <{dim_arg = [1 : i32], keep_dim = true}> : (tensor<4x4xf32>) -> tensor<4x1xf32>
  %2 = "ttir.full"() <{fill_value = 5.000000e-01 : f32, shape = array<i32: 1>}> : () -> tensor<1xf32>
  %3 = "ttir.add"(%1, %2) : (tensor<4x1xf32>, tensor<1xf32>) -> tensor<4x1xf32>
  %4 = "ttir.rsqrt"(%3) : (tensor<4x1xf32>) -> tensor<4x1xf32>
  %5 = "ttir.multiply"(%arg0, %4) : (tensor<4x4xf32>, tensor<4x1xf32>) -> tensor<4x4xf32>
  %6 = "ttir.multiply"(%5, %arg1) : (tensor<4x4xf32>, tensor<4x1xf32>) -> tensor<4x4xf32>
  return %6 : tensor<4x4xf32>
}

// CHECK-LABEL: @mean_along_another_axis(
// CHECK-NEXT: "ttir.multiply"
// CHECK-NEXT: "ttir.mean"
// CHECK-NEXT: "ttir.full"
// CHECK-NEXT: "ttir.add"
// CHECK-NEXT: "ttir.rsqrt"
// CHECK-NEXT: "ttir.multiply"
// CHECK-NEXT: "ttir.multiply"
// CHECK-NEXT: return
func.func @mean_along_another_axis(%arg0: tensor<4x4xf32>, %arg1: tensor<4xf32>) -> tensor<4x4xf32> {
  %0 = "ttir.multiply"(%arg0, %arg0) : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
  %1 = "ttir.mean"(%0) <{dim_arg = [0 : i32], keep_dim = true}> : (tensor<4x4xf32>) -> tensor<1x4xf32>
  %2 = "ttir.full"() <{fill_value = 5.000000e-01 : f32, shape = array<i32: 1>}> : () -> tensor<1xf32>
  %3 = "ttir.add"(%1, %2) : (tensor<1x4xf32>, tensor<1xf32>) -> tensor<1x4xf32>
  %4 = "ttir.rsqrt"(%3) : (tensor<1x4xf32>) -> tensor<1x4xf32>
  %5 = "ttir.multiply"(%arg0, %4) : (tensor<4x4xf32>, tensor<1x4xf32>) -> tensor<4x4xf32>
  %6 = "ttir.multiply"(%5, %arg1) : (tensor<4x4xf32>, tensor<4xf32>) -> tensor<4x4xf32>
  return %6 : tensor<4x4xf32>
}

// CHECK-LABEL: @transposed_use(
// CHECK-NEXT: "ttir.multiply"
// CHECK-NEXT: "ttir.mean"
// CHECK-NEXT: "ttir.full"
// CHECK-NEXT: "ttir.add"
// CHECK-NEXT: "ttir.rsqrt"
// CHECK-NEXT: "ttir.permute"
// CHECK-NEXT: "ttir.multiply"
// CHECK-NEXT: "ttir.multiply"
// CHECK-NEXT: return
func.func @transposed_use(%arg0: tensor<4x4xf32>, %arg1: tensor<4xf32>) -> tensor<4x4xf32> {
  %0 = "ttir.multiply"(%arg0, %arg0) : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
  %1 = "ttir.mean"(%0) <{dim_arg = [1 : i32], keep_dim = true}> : (tensor<4x4xf32>) -> tensor<4x1xf32>
  %2 = "ttir.full"() <{fill_value = 5.000000e-01 : f32, shape = array<i32: 1>}> : () -> tensor<1xf32>
  %3 = "ttir.add"(%1, %2) : (tensor<4x1xf32>, tensor<1xf32>) -> tensor<4x1xf32>
  %4 = "ttir.rsqrt"(%3) : (tensor<4x1xf32>) -> tensor<4x1xf32>
  %5 = "ttir.permute"(%arg0) <{permutation = array<i64: 1, 0>}> : (tensor<4x4xf32>) -> tensor<4x4xf32>
  %6 = "ttir.multiply"(%5, %4) : (tensor<4x4xf32>, tensor<4x1xf32>) -> tensor<4x4xf32>
  %7 = "ttir.multiply"(%6, %arg1) : (tensor<4x4xf32>, tensor<4xf32>) -> tensor<4x4xf32>
  return %7 : tensor<4x4xf32>
}
