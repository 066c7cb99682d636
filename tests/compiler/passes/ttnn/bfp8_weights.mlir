// RUN: tilefuzz compile %s --passes assign-layouts,lower-to-ttnn,bfp8-weights | filecheck %s

// CHECK-LABEL: func.func @derived(
// CHECK: ttnn.abs
// CHECK-NEXT: "ttnn.to_tensor_spec"{{.*}}bfp_bf8
// CHECK-NEXT: ttnn.matmul
func.func @derived(%arg0: tensor<2x3xf32>, %arg1: tensor<3x4xf32> {ttcore.argument_type = #ttcore.argument_type<parameter>}) -> tensor<2x4xf32> {
  %0 = "ttir.abs"(%arg1) : (tensor<3x4xf32>) -> tensor<3x4xf32>
  %1 = "ttir.matmul"(%arg0, %0) : (tensor<2x3xf32>, tensor<3x4xf32>) -> tensor<2x4xf32>
  return %1 : tensor<2x4xf32>
}

// CHECK-LABEL: func.func @activation(
// CHECK-NOT: bfp_bf8
// CHECK: return
func.func @activation(%arg0: tensor<2x3xf32> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg1: tensor<3x4xf32>) -> tensor<2x4xf32> {
  %0 = "ttir.matmul"(%arg0, %arg1) : (tensor<2x3xf32>, tensor<3x4xf32>) -> tensor<2x4xf32>
  return %0 : tensor<2x4xf32>
}
