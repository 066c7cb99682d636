// RUN: tilefuzz compile %s --passes normalize-types | filecheck %s

// CHECK-LABEL: @wide_types(
// CHECK-NEXT: "ttir.neg"{{.*}}-> tensor<4xi32>
// CHECK-NEXT: "ttir.neg"{{.*}}-> tensor<4xf32>
// CHECK-NEXT: return
func.func @wide_types(%arg0: tensor<4xi64>, %arg1: tensor<4xf64>) -> (tensor<4xi64>, tensor<4xf64>) {
  %0 = "ttir.neg"(%arg0) : (tensor<4xi64>) -> tensor<4xi64>
  %1 = "ttir.neg"(%arg1) : (tensor<4xf64>) -> tensor<4xf64>
  return %0, %1 : tensor<4xi64>, tensor<4xf64>
}

// CHECK-LABEL: @boolean_add_is_or(
// CHECK-NEXT: "ttir.logical_or"{{.*}}-> tensor<4xbf16>
// CHECK-NEXT: return
func.func @boolean_add_is_or(%arg0: tensor<4xi1>, %arg1: tensor<4xi1>) -> tensor<4xi1> {
  %0 = "ttir.add"(%arg0, %arg1) : (tensor<4xi1>, tensor<4xi1>) -> tensor<4xi1>
  return %0 : tensor<4xi1>
}

// CHECK-LABEL: @boolean_not(
// CHECK-NEXT: "ttir.logical_not"
// CHECK-NEXT: return
func.func @boolean_not(%arg0: tensor<4xi1>) -> tensor<4xi1> {
  %0 = "ttir.bitwise_not"(%arg0) : (tensor<4xi1>) -> tensor<4xi1>
  return %0 : tensor<4xi1>
}

// CHECK-LABEL: @boolean_sum_stays_boolean(
// CHECK-NEXT: "ttir.sum"
// CHECK-NEXT: "ttir.full"{{.*}}fill_value = 0
// CHECK-NEXT: "ttir.ne"
// CHECK-NEXT: return
func.func @boolean_sum_stays_boolean(%arg0: tensor<4xi1>) -> tensor<1xi1> {
  %0 = "ttir.sum"(%arg0) <{dim_arg = [0 : i32], keep_dim = true}> : (tensor<4xi1>) -> tensor<1xi1>
  return %0 : tensor<1xi1>
}

// CHECK-LABEL: @cast_to_boolean(
// CHECK-NEXT: "ttir.full"{{.*}}-> tensor<1xi32>
// CHECK-NEXT: "ttir.ne"(%arg0
// CHECK-NEXT: "ttir.typecast"{{.*}}-> tensor<4xbf16>
// CHECK-NEXT: return
func.func @cast_to_boolean(%arg0: tensor<4xi32>) -> tensor<4xi1> {
  %0 = "ttir.typecast"(%arg0) <{conservative_folding = false}> : (tensor<4xi32>) -> tensor<4xi1>
  return %0 : tensor<4xi1>
}

// CHECK-LABEL: @narrow_add_wraps(
// CHECK-NEXT: "ttir.add"{{.*}}-> tensor<4xi32>
// CHECK-NEXT: "ttir.full"{{.*}}fill_value = 24
// CHECK-NEXT: "ttir.logical_left_shift"
// CHECK-NEXT: "ttir.full"{{.*}}fill_value = 24
// CHECK-NEXT: "ttir.right_shift"
// CHECK-NEXT: return
func.func @narrow_add_wraps(%arg0: tensor<4xi8>, %arg1: tensor<4xi8>) -> tensor<4xi8> {
  %0 = "ttir.add"(%arg0, %arg1) : (tensor<4xi8>, tensor<4xi8>) -> tensor<4xi8>
  return %0 : tensor<4xi8>
}

// CHECK-LABEL: @narrow_shift_takes_in_zeros(
// CHECK-NEXT: "ttir.full"
// CHECK-NEXT: "ttir.full"{{.*}}fill_value = 16
// CHECK-NEXT: "ttir.logical_left_shift"
// CHECK-NEXT: "ttir.full"
// CHECK-NEXT: "ttir.right_shift"
// CHECK-NEXT: "ttir.full"{{.*}}fill_value = 65535
// CHECK-NEXT: "ttir.bitwise_and"(%arg0
// CHECK-NEXT: "ttir.logical_right_shift"
// CHECK-NEXT: "ttir.full"
// CHECK-NEXT: "ttir.logical_left_shift"
// CHECK-NEXT: "ttir.full"
// CHECK-NEXT: "ttir.right_shift"
// CHECK-NEXT: return
func.func @narrow_shift_takes_in_zeros(%arg0: tensor<4xi16>) -> tensor<4xi16> {
  %0 = "ttir.full"() <{fill_value = 3 : i32, shape = array<i32: 1>}> : () -> tensor<1xi16>
  %1 = "ttir.logical_right_shift"(%arg0, %0) : (tensor<4xi16>, tensor<1xi16>) -> tensor<4xi16>
  return %1 : tensor<4xi16>
}

// CHECK-LABEL: @maximum_cannot_overflow(
// CHECK-NEXT: "ttir.maximum"
// CHECK-NEXT: return
func.func @maximum_cannot_overflow(%arg0: tensor<4xi8>, %arg1: tensor<4xi8>) -> tensor<4xi8> {
  %0 = "ttir.maximum"(%arg0, %arg1) : (tensor<4xi8>, tensor<4xi8>) -> tensor<4xi8>
  return %0 : tensor<4xi8>
}

// CHECK-LABEL: @constant(
// CHECK-NEXT: "ttir.constant"{{.*}}tensor<2xbf16>
// CHECK-NEXT: return
func.func @constant() -> tensor<2xi1> {
  %0 = "ttir.constant"() <{value = dense<[true, false]> : tensor<2xi1>}> : () -> tensor<2xi1>
  return %0 : tensor<2xi1>
}
