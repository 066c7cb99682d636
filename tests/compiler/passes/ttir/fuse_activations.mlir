// RUN: tilefuzz compile %s --passes fuse | filecheck %s

// CHECK-LABEL: @relu(
// CHECK-NEXT: "ttir.relu"(%arg0)
// CHECK-NEXT: return
func.func @relu(%arg0: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "ttir.full"() <{fill_value = 0.000000e+00 : f32, shape = array<i32: 1>}> : () -> tensor<1xf32>
  %1 = "ttir.maximum"(%0, %arg0) : (tensor<1xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: @relu_of_a_smaller_tensor(
// CHECK-NEXT: "ttir.full"
// CHECK-NEXT: "ttir.maximum"
// CHECK-NEXT: return
func.func @relu_of_a_smaller_tensor(%arg0: tensor<4xf32>) -> tensor<3x4xf32> {
  %0 = "ttir.full"() <{fill_value = 0.000000e+00 : f32, shape = array<i32: 3, 4>}> : () -> tensor<3x4xf32>
  %1 = "ttir.maximum"(%0, %arg0) : (tensor<3x4xf32>, tensor<4xf32>) -> tensor<3x4xf32>
  return %1 : tensor<3x4xf32>
}

// CHECK-LABEL: @relu6(
// CHECK-NEXT: "ttir.relu6"(%arg0)
// CHECK-NEXT: return
func.func @relu6(%arg0: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "ttir.full"() <{fill_value = 0.000000e+00 : f32, shape = array<i32: 1>}> : () -> tensor<1xf32>
  %1 = "ttir.maximum"(%arg0, %0) : (tensor<4xf32>, tensor<1xf32>) -> tensor<4xf32>
  %2 = "ttir.full"() <{fill_value = 6.000000e+00 : f32, shape = array<i32: 1>}> : () -> tensor<1xf32>
  %3 = "ttir.minimum"(%1, %2) : (tensor<4xf32>, tensor<1xf32>) -> tensor<4xf32>
  return %3 : tensor<4xf32>
}

// CHECK-LABEL: @hardsigmoid(
// CHECK-NEXT: "ttir.hardsigmoid"(%arg0)
// CHECK-NEXT: return
func.func @hardsigmoid(%arg0: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "ttir.full"() <{fill_value = 3.000000e+00 : f32, shape = array<i32: 1>}> : () -> tensor<1xf32>
  %1 = "ttir.add"(%arg0, %0) : (tensor<4xf32>, tensor<1xf32>) -> tensor<4xf32>
  %2 = "ttir.relu6"(%1) : (tensor<4xf32>) -> tensor<4xf32>
  %3 = "ttir.full"() <{fill_value = 6.000000e+00 : f32, shape = array<i32: 1>}> : () -> tensor<1xf32>
  %4 = "ttir.div"(%2, %3) : (tensor<4xf32>, tensor<1xf32>) -> tensor<4xf32>
  return %4 : tensor<4xf32>
}

// CHECK-LABEL: @six_divided_by_it(
// CHECK-NEXT: "ttir.full"
// CHECK-NEXT: "ttir.full"
// CHECK-NEXT: "ttir.add"
// CHECK-NEXT: "ttir.relu6"
// CHECK-NEXT: "ttir.div"
// CHECK-NEXT: return
func.func @six_divided_by_it(%arg0: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "ttir.full"() <{fill_value = 6.000000e+00 : f32, shape = array<i32: 1>}> : () -> tensor<1xf32>
  %1 = "ttir.full"() <{fill_value = 3.000000e+00 : f32, shape = array<i32: 1>}> : () -> tensor<1xf32>
  %2 = "ttir.add"(%arg0, %1) : (tensor<4xf32>, tensor<1xf32>) -> tensor<4xf32>
  %3 = "ttir.relu6"(%2) : (tensor<4xf32>) -> tensor<4xf32>
  %4 = "ttir.div"(%0, %3) : (tensor<1xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %4 : tensor<4xf32>
}

// CHECK-LABEL: @silu(
// CHECK-NEXT: "ttir.silu"(%arg0)
// CHECK-NEXT: return
func.func @silu(%arg0: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "ttir.sigmoid"(%arg0) : (tensor<4xf32>) -> tensor<4xf32>
  %1 = "ttir.multiply"(%0, %arg0) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: @gate_of_another(
// CHECK-NEXT: "ttir.sigmoid"
// CHECK-NEXT: "ttir.multiply"
// CHECK-NEXT: return
func.func @gate_of_another(%arg0: tensor<4xf32>, %arg1: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "ttir.sigmoid"(%arg0) : (tensor<4xf32>) -> tensor<4xf32>
  %1 = "ttir.multiply"(%0, %arg1) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: @mish(
// CHECK-NEXT: "ttir.mish"(%arg0)
// CHECK-NEXT: return
func.func @mish(%arg0: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "ttir.exp"(%arg0) : (tensor<4xf32>) -> tensor<4xf32>
  %1 = "ttir.log1p"(%0) : (tensor<4xf32>) -> tensor<4xf32>
  %2 = "ttir.tanh"(%1) : (tensor<4xf32>) -> tensor<4xf32>
  %3 = "ttir.multiply"(%arg0, %2) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %3 : tensor<4xf32>
}

// CHECK-LABEL: @gelu(
// CHECK-NEXT: "ttir.gelu"(%arg0)
// CHECK-NEXT: return
func.func @gelu(%arg0: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "ttir.full"() <{fill_value = 5.000000e-01 : f32, shape = array<i32: 1>}> : () -> tensor<1xf32>
  %1 = "ttir.multiply"(%arg0, %0) : (tensor<4xf32>, tensor<1xf32>) -> tensor<4xf32>
  %2 = "ttir.full"() <{fill_value = 7.07106769e-01 : f32, shape = array<i32: 1>}> : () -> tensor<1xf32>
  %3 = "ttir.multiply"(%arg0, %2) : (tensor<4xf32>, tensor<1xf32>) -> tensor<4xf32>
  %4 = "ttir.erf"(%3) : (tensor<4xf32>) -> tensor<4xf32>
  %5 = "ttir.full"() <{fill_value = 1.000000e+00 : f32, shape = array<i32: 1>}> : () -> tensor<1xf32>
  %6 = "ttir.add"(%4, %5) : (tensor<4xf32>, tensor<1xf32>) -> tensor<4xf32>
  %7 = "ttir.multiply"(%1, %6) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %7 : tensor<4xf32>
}

// CHECK-LABEL: @gelu_with_a_constant_slightly_off(
// CHECK-NEXT: "ttir.full"
// CHECK-NEXT: "ttir.multiply"
// CHECK-NEXT: "ttir.full"
// CHECK-NEXT: "ttir.multiply"
// CHECK-NEXT: "ttir.erf"
// CHECK-NEXT: "ttir.full"
// CHECK-NEXT: "ttir.add"
// CHECK-NEXT: "ttir.multiply"
// CHECK-NEXT: return
func.func @gelu_with_a_constant_slightly_off(%arg0: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "ttir.full"() <{fill_value = 5.000000e-01 : f32, shape = array<i32: 1>}> : () -> tensor<1xf32>
  %1 = "ttir.multiply"(%arg0, %0) : (tensor<4xf32>, tensor<1xf32>) -> tensor<4xf32>
  %2 = "ttir.full"() <{fill_value = 7.070000e-01 : f32, shape = array<i32: 1>}> : () -> tensor<1xf32>
  %3 = "ttir.multiply"(%arg0, %2) : (tensor<4xf32>, tensor<1xf32>) -> tensor<4xf32>
  %4 = "ttir.erf"(%3) : (tensor<4xf32>) -> tensor<4xf32>
  %5 = "ttir.full"() <{fill_value = 1.000000e+00 : f32, shape = array<i32: 1>}> : () -> tensor<1xf32>
  %6 = "ttir.add"(%4, %5) : (tensor<4xf32>, tensor<1xf32>) -> tensor<4xf32>
  %7 = "ttir.multiply"(%1, %6) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %7 : tensor<4xf32>
}
