// RUN: tilefuzz compile %s --passes dce | filecheck %s

// CHECK-LABEL: @unused(
// CHECK-NEXT: "ttir.abs"
// CHECK-NEXT: return
func.func @unused(%arg0: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "ttir.neg"(%arg0) : (tensor<4xf32>) -> tensor<4xf32>
  %1 = "ttir.exp"(%0) : (tensor<4xf32>) -> tensor<4xf32>
  %2 = "ttir.abs"(%arg0) : (tensor<4xf32>) -> tensor<4xf32>
  return %2 : tensor<4xf32>
}
