// RUN: tilefuzz compile %s --passes align-dtypes | filecheck %s

// CHECK-LABEL: @mixed_floats(
// CHECK-NEXT: "ttir.typecast"(%arg0){{.*}}-> tensor<4xf32>
// CHECK-NEXT: "ttir.add"{{.*}}-> tensor<4xf32>
// CHECK-NEXT: "ttir.typecast"{{.*}}-> tensor<4xbf16>
// CHECK-NEXT: return
func.func @mixed_floats(%arg0: tensor<4xbf16>, %arg1: tensor<4xf32>) -> tensor<4xbf16> {
  %0 = "ttir.add"(%arg0, %arg1) : (tensor<4xbf16>, tensor<4xf32>) -> tensor<4xbf16>
  return %0 : tensor<4xbf16>
}

// CHECK-LABEL: @comparison_in_its_operands_dtype(
// CHECK-NEXT: "ttir.gt"{{.*}}-> tensor<4xi32>
// CHECK-NEXT: "ttir.typecast"{{.*}}-> tensor<4xi1>
// CHECK-NEXT: return
func.func @comparison_in_its_operands_dtype(%arg0: tensor<4xi32>, %arg1: tensor<4xi32>) -> tensor<4xi1> {
  %0 = "ttir.gt"(%arg0, %arg1) : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi1>
  return %0 : tensor<4xi1>
}

// CHECK-LABEL: @exp_of_integers(
// CHECK-NEXT: "ttir.typecast"{{.*}}-> tensor<4xf32>
// CHECK-NEXT: "ttir.exp"
// CHECK-NEXT: return
func.func @exp_of_integers(%arg0: tensor<4xi32>) -> tensor<4xf32> {
  %0 = "ttir.exp"(%arg0) : (tensor<4xi32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: @widest_integer(
// CHECK-NEXT: "ttir.typecast"(%arg0){{.*}}-> tensor<4xi32>
// CHECK-NEXT: "ttir.add"
// CHECK-NEXT: "ttir.typecast"{{.*}}-> tensor<4xf32>
// CHECK-NEXT: return
func.func @widest_integer(%arg0: tensor<4xui8>, %arg1: tensor<4xi32>) -> tensor<4xf32> {
  %0 = "ttir.add"(%arg0, %arg1) : (tensor<4xui8>, tensor<4xi32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: @condition_keeps_its_dtype(
// CHECK-NEXT: "ttir.where"
// CHECK-NEXT: return
func.func @condition_keeps_its_dtype(%arg0: tensor<4xi32>, %arg1: tensor<4xf32>, %arg2: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "ttir.where"(%arg0, %arg1, %arg2) : (tensor<4xi32>, tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}
