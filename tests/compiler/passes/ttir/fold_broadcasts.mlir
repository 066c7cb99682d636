// RUN: tilefuzz compile %s --passes fold-broadcasts | filecheck %s

// CHECK-LABEL: @one_operand(
// CHECK-NEXT: "ttir.add"(%arg0, %arg1)
// CHECK-NEXT: return
func.func @one_operand(%arg0: tensor<1x4xf32>, %arg1: tensor<3x4xf32>) -> tensor<3x4xf32> {
  %0 = "ttir.broadcast"(%arg0) <{broadcast_dimensions = array<i64: 3, 1>}> : (tensor<1x4xf32>) -> tensor<3x4xf32>
  %1 = "ttir.add"(%0, %arg1) : (tensor<3x4xf32>, tensor<3x4xf32>) -> tensor<3x4xf32>
  return %1 : tensor<3x4xf32>
}

// CHECK-LABEL: @both_operands(
// CHECK-NEXT: "ttir.add"{{.*}}-> tensor<1x4xf32>
// CHECK-NEXT: "ttir.broadcast"
// CHECK-NEXT: return
func.func @both_operands(%arg0: tensor<1x4xf32>, %arg1: tensor<1x4xf32>) -> tensor<3x4xf32> {
  %0 = "ttir.broadcast"(%arg0) <{broadcast_dimensions = array<i64: 3, 1>}> : (tensor<1x4xf32>) -> tensor<3x4xf32>
  %1 = "ttir.broadcast"(%arg1) <{broadcast_dimensions = array<i64: 3, 1>}> : (tensor<1x4xf32>) -> tensor<3x4xf32>
  %2 = "ttir.add"(%0, %1) : (tensor<3x4xf32>, tensor<3x4xf32>) -> tensor<3x4xf32>
  return %2 : tensor<3x4xf32>
}

// CHECK-LABEL: @seventh_axis(
// CHECK-NEXT: "ttir.broadcast"
// CHECK-NEXT: "ttir.add"
// CHECK-NEXT: return
func.func @seventh_axis(%arg0: tensor<1x1x1x1x1x1x2xf32>, %arg1: tensor<3x1x1x1x1x1x2xf32>) -> tensor<3x1x1x1x1x1x2xf32> {
  %0 = "ttir.broadcast"(%arg0) <{broadcast_dimensions = array<i64: 3, 1, 1, 1, 1, 1, 1>}> : (tensor<1x1x1x1x1x1x2xf32>) -> tensor<3x1x1x1x1x1x2xf32>
  %1 = "ttir.add"(%0, %arg1) : (tensor<3x1x1x1x1x1x2xf32>, tensor<3x1x1x1x1x1x2xf32>) -> tensor<3x1x1x1x1x1x2xf32>
  return %1 : tensor<3x1x1x1x1x1x2xf32>
}

// CHECK-LABEL: @fill(
// CHECK-NEXT: "ttir.full"{{.*}}-> tensor<1x1xf32>
// CHECK-NEXT: "ttir.add"
// CHECK-NEXT: return
func.func @fill(%arg0: tensor<3x4xf32>) -> tensor<3x4xf32> {
  %0 = "ttir.full"() <{fill_value = 2.000000e+00 : f32, shape = array<i32: 3, 4>}> : () -> tensor<3x4xf32>
  %1 = "ttir.add"(%arg0, %0) : (tensor<3x4xf32>, tensor<3x4xf32>) -> tensor<3x4xf32>
  return %1 : tensor<3x4xf32>
}

// CHECK-LABEL: @fill_that_gives_the_shape(
// CHECK-NEXT: "ttir.full"
// CHECK-NEXT: "ttir.add"
// CHECK-NEXT: return
func.func @fill_that_gives_the_shape(%arg0: tensor<1x4xf32>) -> tensor<3x4xf32> {
  %0 = "ttir.full"() <{fill_value = 2.000000e+00 : f32, shape = array<i32: 3, 4>}> : () -> tensor<3x4xf32>
  %1 = "ttir.add"(%arg0, %0) : (tensor<1x4xf32>, tensor<3x4xf32>) -> tensor<3x4xf32>
  return %1 : tensor<3x4xf32>
}
