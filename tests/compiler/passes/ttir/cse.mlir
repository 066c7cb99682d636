// RUN: tilefuzz compile %s --passes cse | filecheck %s

// CHECK-LABEL: @repeated(
// CHECK-NEXT: "ttir.abs"
// CHECK-NEXT: "ttir.neg"
// CHECK-NEXT: "ttir.add"(%1, %1)
// CHECK-NEXT: return
func.func @repeated(%arg0: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "ttir.abs"(%arg0) : (tensor<4xf32>) -> tensor<4xf32>
  %1 = "ttir.neg"(%0) : (tensor<4xf32>) -> tensor<4xf32>
  %2 = "ttir.abs"(%arg0) : (tensor<4xf32>) -> tensor<4xf32>
  %3 = "ttir.neg"(%2) : (tensor<4xf32>) -> tensor<4xf32>
  %4 = "ttir.add"(%1, %3) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %4 : tensor<4xf32>
}

// CHECK-LABEL: @other_attributes(
// CHECK-NEXT: "ttir.softmax"
// CHECK-NEXT: "ttir.softmax"
// CHECK-NEXT: "ttir.add"
// CHECK-NEXT: return
func.func @other_attributes(%arg0: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %0 = "ttir.softmax"(%arg0) <{dimension = 0 : si32, numericStable = false}> : (tensor<4x4xf32>) -> tensor<4x4xf32>
  %1 = "ttir.softmax"(%arg0) <{dimension = 1 : si32, numericStable = false}> : (tensor<4x4xf32>) -> tensor<4x4xf32>
  %2 = "ttir.add"(%0, %1) : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
  return %2 : tensor<4x4xf32>
}

// CHECK-LABEL: @other_dtypes(
// CHECK-NEXT: "ttir.typecast"
// CHECK-NEXT: "ttir.typecast"
// CHECK-NEXT: return
func.func @other_dtypes(%arg0: tensor<4xf32>) -> (tensor<4xbf16>, tensor<4xf16>) {
  %0 = "ttir.typecast"(%arg0) <{conservative_folding = false}> : (tensor<4xf32>) -> tensor<4xbf16>
  %1 = "ttir.typecast"(%arg0) <{conservative_folding = false}> : (tensor<4xf32>) -> tensor<4xf16>
  return %0, %1 : tensor<4xbf16>, tensor<4xf16>
}

// CHECK-LABEL: @signed_zeros(
// CHECK-NEXT: "ttir.full"
// CHECK-NEXT: "ttir.full"
// CHECK-NEXT: return
func.func @signed_zeros() -> (tensor<1xf32>, tensor<1xf32>) {
  %0 = "ttir.full"() <{fill_value = 0.000000e+00 : f32, shape = array<i32: 1>}> : () -> tensor<1xf32>
  %1 = "ttir.full"() <{fill_value = -0.000000e+00 : f32, shape = array<i32: 1>}> : () -> tensor<1xf32>
  return %0, %1 : tensor<1xf32>, tensor<1xf32>
}
