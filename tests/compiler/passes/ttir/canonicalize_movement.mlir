// RUN: tilefuzz compile %s --passes canonicalize | filecheck %s

// CHECK-LABEL: @transpose_twice(
// CHECK-NEXT: return %arg0
func.func @transpose_twice(%arg0: tensor<2x3x4xf32>) -> tensor<2x3x4xf32> {
  %0 = "ttir.transpose"(%arg0) <{dim0 = 0 : si32, dim1 = -1 : si32}> : (tensor<2x3x4xf32>) -> tensor<4x3x2xf32>
  %1 = "ttir.transpose"(%0) <{dim0 = 2 : si32, dim1 = 0 : si32}> : (tensor<4x3x2xf32>) -> tensor<2x3x4xf32>
  return %1 : tensor<2x3x4xf32>
}

// CHECK-LABEL: @permutes_compose(
// CHECK-NEXT: "ttir.permute"(%arg0){{.*}}array<i64: 1, 2, 0>
// CHECK-NEXT: return
func.func @permutes_compose(%arg0: tensor<2x3x4xf32>) -> tensor<3x4x2xf32> {
  %0 = "ttir.permute"(%arg0) <{permutation = array<i64: 1, 0, 2>}> : (tensor<2x3x4xf32>) -> tensor<3x2x4xf32>
  %1 = "ttir.permute"(%0) <{permutation = array<i64: 0, 2, 1>}> : (tensor<3x2x4xf32>) -> tensor<3x4x2xf32>
  return %1 : tensor<3x4x2xf32>
}

// CHECK-LABEL: @reshapes(
// CHECK-NEXT: "ttir.reshape"(%arg0)
// CHECK-NEXT: return
func.func @reshapes(%arg0: tensor<2x6xf32>) -> tensor<3x4xf32> {
  %0 = "ttir.reshape"(%arg0) <{shape = [12 : i32]}> : (tensor<2x6xf32>) -> tensor<12xf32>
  %1 = "ttir.reshape"(%0) <{shape = [3 : i32, 4 : i32]}> : (tensor<12xf32>) -> tensor<3x4xf32>
  return %1 : tensor<3x4xf32>
}

// CHECK-LABEL: @identities(
// CHECK-NEXT: return %arg0
func.func @identities(%arg0: tensor<3xf32>) -> tensor<3xf32> {
  %0 = "ttir.broadcast"(%arg0) <{broadcast_dimensions = array<i64: 1>}> : (tensor<3xf32>) -> tensor<3xf32>
  %1 = "ttir.permute"(%0) <{permutation = array<i64: 0>}> : (tensor<3xf32>) -> tensor<3xf32>
  %2 = "ttir.slice_static"(%1) <{begins = [-3 : i32], ends = [3 : i32], step = [1 : i32]}> : (tensor<3xf32>) -> tensor<3xf32>
  %3 = "ttir.pad"(%2) <{padding = array<i32: 0, 0>, value = 1.000000e+00 : f32}> : (tensor<3xf32>) -> tensor<3xf32>
  %4 = "ttir.concat"(%3) <{dim = 0 : si32}> : (tensor<3xf32>) -> tensor<3xf32>
  return %4 : tensor<3xf32>
}

// CHECK-LABEL: @square_permute(
// CHECK-NEXT: "ttir.permute"
// CHECK-NEXT: return
func.func @square_permute(%arg0: tensor<3x3xf32>) -> tensor<3x3xf32> {
  %0 = "ttir.permute"(%arg0) <{permutation = array<i64: 1, 0>}> : (tensor<3x3xf32>) -> tensor<3x3xf32>
  return %0 : tensor<3x3xf32>
}

// CHECK-LABEL: @repeats(
// CHECK-NEXT: "ttir.repeat"{{.*}}array<i64: 6, 2>
// CHECK-NEXT: return
func.func @repeats(%arg0: tensor<2x2xf32>) -> tensor<12x4xf32> {
  %0 = "ttir.repeat"(%arg0) <{repeat_dimensions = array<i64: 2, 1>}> : (tensor<2x2xf32>) -> tensor<4x2xf32>
  %1 = "ttir.repeat"(%0) <{repeat_dimensions = array<i64: 3, 2>}> : (tensor<4x2xf32>) -> tensor<12x4xf32>
  return %1 : tensor<12x4xf32>
}

// CHECK-LABEL: @broadcasts(
// CHECK-NEXT: "ttir.broadcast"{{.*}}array<i64: 2, 3>
// CHECK-NEXT: return
func.func @broadcasts(%arg0: tensor<1x1xf32>) -> tensor<2x3xf32> {
  %0 = "ttir.broadcast"(%arg0) <{broadcast_dimensions = array<i64: 2, 1>}> : (tensor<1x1xf32>) -> tensor<2x1xf32>
  %1 = "ttir.broadcast"(%0) <{broadcast_dimensions = array<i64: 1, 3>}> : (tensor<2x1xf32>) -> tensor<2x3xf32>
  return %1 : tensor<2x3xf32>
}

// CHECK-LABEL: @slices_with_negative_bounds(
// CHECK-NEXT: "ttir.slice_static"{{.*}}begins = [9 : i32], ends = [16 : i32], step = [6 : i32]
// CHECK-NEXT: return
func.func @slices_with_negative_bounds(%arg0: tensor<20xf32>) -> tensor<2xf32> {
  %0 = "ttir.slice_static"(%arg0) <{begins = [-15 : i32], ends = [-2 : i32], step = [2 : i32]}> : (tensor<20xf32>) -> tensor<7xf32>
  %1 = "ttir.slice_static"(%0) <{begins = [-5 : i32], ends = [-1 : i32], step = [3 : i32]}> : (tensor<7xf32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK-LABEL: @slice_of_concat(
// CHECK-NEXT: return %arg1
func.func @slice_of_concat(%arg0: tensor<2xf32>, %arg1: tensor<3xf32>) -> tensor<3xf32> {
  %0 = "ttir.concat"(%arg0, %arg1) <{dim = -1 : si32}> : (tensor<2xf32>, tensor<3xf32>) -> tensor<5xf32>
  %1 = "ttir.slice_static"(%0) <{begins = [-3 : i32], ends = [5 : i32], step = [1 : i32]}> : (tensor<5xf32>) -> tensor<3xf32>
  return %1 : tensor<3xf32>
}

// CHECK-LABEL: @slice_across_concat(
// CHECK-NEXT: "ttir.concat"
// CHECK-NEXT: "ttir.slice_static"
// CHECK-NEXT: return
func.func @slice_across_concat(%arg0: tensor<2xf32>, %arg1: tensor<3xf32>) -> tensor<3xf32> {
  %0 = "ttir.concat"(%arg0, %arg1) <{dim = 0 : si32}> : (tensor<2xf32>, tensor<3xf32>) -> tensor<5xf32>
  %1 = "ttir.slice_static"(%0) <{begins = [1 : i32], ends = [4 : i32], step = [1 : i32]}> : (tensor<5xf32>) -> tensor<3xf32>
  return %1 : tensor<3xf32>
}

// CHECK-LABEL: @leading_units(
// CHECK-NEXT: "ttir.permute"(%arg0){{.*}}array<i64: 1, 0>
// CHECK-NEXT: return
func.func @leading_units(%arg0: tensor<2x3xf32>) -> tensor<3x2xf32> {
  %0 = "ttir.reshape"(%arg0) <{shape = [1 : i32, 2 : i32, 3 : i32]}> : (tensor<2x3xf32>) -> tensor<1x2x3xf32>
  %1 = "ttir.permute"(%0) <{permutation = array<i64: 0, 2, 1>}> : (tensor<1x2x3xf32>) -> tensor<1x3x2xf32>
  %2 = "ttir.reshape"(%1) <{shape = [3 : i32, 2 : i32]}> : (tensor<1x3x2xf32>) -> tensor<3x2xf32>
  return %2 : tensor<3x2xf32>
}
