// RUN: tilefuzz compile %s --passes canonicalize | filecheck %s

// CHECK-LABEL: @widening_cast_pair(
// CHECK-NEXT: return %arg0
func.func @widening_cast_pair(%arg0: tensor<4xbf16>) -> tensor<4xbf16> {
  %0 = "ttir.typecast"(%arg0) <{conservative_folding = false}> : (tensor<4xbf16>) -> tensor<4xf32>
  %1 = "ttir.typecast"(%0) <{conservative_folding = false}> : (tensor<4xf32>) -> tensor<4xbf16>
  return %1 : tensor<4xbf16>
}

// CHECK-LABEL: @truncating_cast_pair(
// CHECK-NEXT: "ttir.typecast"
// CHECK-NEXT: "ttir.typecast"
// CHECK-NEXT: return
func.func @truncating_cast_pair(%arg0: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "ttir.typecast"(%arg0) <{conservative_folding = false}> : (tensor<4xf32>) -> tensor<4xi32>
  %1 = "ttir.typecast"(%0) <{conservative_folding = false}> : (tensor<4xi32>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: @rounding_cast_pair(
// CHECK-NEXT: "ttir.typecast"
// CHECK-NEXT: "ttir.typecast"
// CHECK-NEXT: return
func.func @rounding_cast_pair(%arg0: tensor<4xi32>) -> tensor<4xi32> {
  %0 = "ttir.typecast"(%arg0) <{conservative_folding = false}> : (tensor<4xi32>) -> tensor<4xf32>
  %1 = "ttir.typecast"(%0) <{conservative_folding = false}> : (tensor<4xf32>) -> tensor<4xi32>
  return %1 : tensor<4xi32>
}

// CHECK-LABEL: @idempotent(
// CHECK-NEXT: "ttir.relu"(%arg0)
// CHECK-NEXT: return
func.func @idempotent(%arg0: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "ttir.relu"(%arg0) : (tensor<4xf32>) -> tensor<4xf32>
  %1 = "ttir.relu"(%0) : (tensor<4xf32>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: @self_inverse(
// CHECK-NEXT: return %arg0
func.func @self_inverse(%arg0: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "ttir.neg"(%arg0) : (tensor<4xf32>) -> tensor<4xf32>
  %1 = "ttir.neg"(%0) : (tensor<4xf32>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: @floor_of_integers(
// CHECK-NEXT: return %arg0
func.func @floor_of_integers(%arg0: tensor<4xi32>) -> tensor<4xi32> {
  %0 = "ttir.floor"(%arg0) : (tensor<4xi32>) -> tensor<4xi32>
  return %0 : tensor<4xi32>
}

// CHECK-LABEL: @minimum_with_itself(
// CHECK-NEXT: return %arg0
func.func @minimum_with_itself(%arg0: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "ttir.minimum"(%arg0, %arg0) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// x and x is 1, not x, where x is not 0.
// CHECK-LABEL: @and_with_itself(
// CHECK-NEXT: "ttir.full"
// CHECK-NEXT: "ttir.ne"(%arg0
// CHECK-NEXT: return
func.func @and_with_itself(%arg0: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "ttir.logical_and"(%arg0, %arg0) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: @and_with_itself_at_rank_seven(
// CHECK-NEXT: "ttir.full"{{.*}}-> tensor<2x1x1x1x1x1x1xf32>
// CHECK-NEXT: "ttir.ne"
// CHECK-NEXT: return
func.func @and_with_itself_at_rank_seven(%arg0: tensor<2x1x1x1x1x1x2xf32>) -> tensor<2x1x1x1x1x1x2xf32> {
  %0 = "ttir.logical_and"(%arg0, %arg0) : (tensor<2x1x1x1x1x1x2xf32>, tensor<2x1x1x1x1x1x2xf32>) -> tensor<2x1x1x1x1x1x2xf32>
  return %0 : tensor<2x1x1x1x1x1x2xf32>
}

// CHECK-LABEL: @integers_equal_themselves(
// CHECK-NEXT: "ttir.full"{{.*}}fill_value = 1
// CHECK-NEXT: return
func.func @integers_equal_themselves(%arg0: tensor<4xi32>) -> tensor<4xi32> {
  %0 = "ttir.eq"(%arg0, %arg0) : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  return %0 : tensor<4xi32>
}

// CHECK-LABEL: @floats_may_be_nan(
// CHECK-NEXT: "ttir.eq"
// CHECK-NEXT: return
func.func @floats_may_be_nan(%arg0: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "ttir.eq"(%arg0, %arg0) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: @or_with_true(
// CHECK-NEXT: "ttir.full"{{.*}}fill_value = 1
// CHECK-NEXT: return
func.func @or_with_true(%arg0: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "ttir.full"() <{fill_value = 2.000000e+00 : f32, shape = array<i32: 1>}> : () -> tensor<1xf32>
  %1 = "ttir.logical_or"(%arg0, %0) : (tensor<4xf32>, tensor<1xf32>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: @and_with_true(
// CHECK-NEXT: "ttir.logical_not"
// CHECK-NEXT: return
func.func @and_with_true(%arg0: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "ttir.full"() <{fill_value = 2.000000e+00 : f32, shape = array<i32: 1>}> : () -> tensor<1xf32>
  %1 = "ttir.logical_not"(%arg0) : (tensor<4xf32>) -> tensor<4xf32>
  %2 = "ttir.logical_and"(%0, %1) : (tensor<1xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %2 : tensor<4xf32>
}

// CHECK-LABEL: @where_with_constant(
// CHECK-NEXT: "ttir.broadcast"(%arg1)
// CHECK-NEXT: return
func.func @where_with_constant(%arg0: tensor<4xf32>, %arg1: tensor<1xf32>) -> tensor<4xf32> {
  %0 = "ttir.full"() <{fill_value = 0.000000e+00 : f32, shape = array<i32: 1>}> : () -> tensor<1xf32>
  %1 = "ttir.where"(%0, %arg0, %arg1) : (tensor<1xf32>, tensor<4xf32>, tensor<1xf32>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: @less(
// CHECK-NEXT: "ttir.gt"(%arg1, %arg0){{.*}}-> tensor<4xi1>
// CHECK-NEXT: return
func.func @less(%arg0: tensor<4xf32>, %arg1: tensor<4xf32>) -> tensor<4xi1> {
  %0 = "ttir.lt"(%arg0, %arg1) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
  return %0 : tensor<4xi1>
}

// CHECK-LABEL: @clamp_with_constants(
// CHECK-NEXT: "ttir.relu6"(%arg0)
// CHECK-NEXT: return
func.func @clamp_with_constants(%arg0: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "ttir.full"() <{fill_value = 0.000000e+00 : f32, shape = array<i32: 1>}> : () -> tensor<1xf32>
  %1 = "ttir.full"() <{fill_value = 6.000000e+00 : f32, shape = array<i32: 1>}> : () -> tensor<1xf32>
  %2 = "ttir.clamp_tensor"(%arg0, %0, %1) : (tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<4xf32>
  return %2 : tensor<4xf32>
}

// CHECK-LABEL: @clamp_to_seven(
// CHECK-NEXT: "ttir.clamp_scalar"
// CHECK-NEXT: return
func.func @clamp_to_seven(%arg0: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "ttir.clamp_scalar"(%arg0) <{max = 7.000000e+00 : f32, min = 0.000000e+00 : f32}> : (tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: @overlapping_clamps(
// CHECK-NEXT: "ttir.clamp_scalar"{{.*}}max = 5 : i32, min = 3 : i32
// CHECK-NEXT: return
func.func @overlapping_clamps(%arg0: tensor<4xi32>) -> tensor<4xi32> {
  %0 = "ttir.clamp_scalar"(%arg0) <{max = 5 : i32, min = 1 : i32}> : (tensor<4xi32>) -> tensor<4xi32>
  %1 = "ttir.clamp_scalar"(%0) <{max = 9 : i32, min = 3 : i32}> : (tensor<4xi32>) -> tensor<4xi32>
  return %1 : tensor<4xi32>
}

// CHECK-LABEL: @disjoint_clamps(
// CHECK-NEXT: "ttir.clamp_scalar"{{.*}}max = 2 : i32, min = 2 : i32
// CHECK-NEXT: return
func.func @disjoint_clamps(%arg0: tensor<4xi32>) -> tensor<4xi32> {
  %0 = "ttir.clamp_scalar"(%arg0) <{max = 9 : i32, min = 7 : i32}> : (tensor<4xi32>) -> tensor<4xi32>
  %1 = "ttir.clamp_scalar"(%0) <{max = 2 : i32, min = 1 : i32}> : (tensor<4xi32>) -> tensor<4xi32>
  return %1 : tensor<4xi32>
}

// CHECK-LABEL: @maximum_with_minus_infinity(
// CHECK-NEXT: return %arg0
func.func @maximum_with_minus_infinity(%arg0: tensor<4xbf16>) -> tensor<4xbf16> {
  %0 = "ttir.full"() <{fill_value = 0xFF800000 : f32, shape = array<i32: 1>}> : () -> tensor<1xbf16>
  %1 = "ttir.maximum"(%0, %arg0) : (tensor<1xbf16>, tensor<4xbf16>) -> tensor<4xbf16>
  return %1 : tensor<4xbf16>
}
