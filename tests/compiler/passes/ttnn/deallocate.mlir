// RUN: tilefuzz compile %s --passes assign-layouts,lower-to-ttnn,deallocate | filecheck %s

// CHECK-LABEL: func.func @last_uses(
// CHECK: "ttnn.deallocate"(%arg1)
// CHECK-NEXT: [[EXP:%[0-9]+]] = "ttnn.exp"
// CHECK-NEXT: ttnn.add
// CHECK-NEXT: "ttnn.deallocate"([[EXP]])
// CHECK-NEXT: ttnn.subtract
// CHECK-NEXT: "ttnn.deallocate"(%arg0)
// CHECK-NEXT: return
func.func @last_uses(%arg0: tensor<4xf32>, %arg1: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %0 = "ttir.exp"(%arg0) : (tensor<4xf32>) -> tensor<4xf32>
  %1 = "ttir.add"(%0, %0) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %2 = "ttir.subtract"(%1, %arg0) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %1, %2 : tensor<4xf32>, tensor<4xf32>
}
