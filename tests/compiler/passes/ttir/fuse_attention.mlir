// RUN: tilefuzz compile %s --passes fuse-attention,cse | filecheck %s

// CHECK-LABEL: @shared_heads(
// CHECK-NEXT: "ttir.scaled_dot_product_attention"(%arg0, %arg1, %arg2){{.*}}is_causal = false{{.*}}scale = 2.5
// CHECK-NEXT: return
func.func @shared_heads(%arg0: tensor<1x2x4x8xbf16>, %arg1: tensor<1x1x4x8xbf16>, %arg2: tensor<1x1x4x8xbf16>) -> tensor<1x2x4x8xbf16> {
  %0 = "ttir.repeat_interleave"(%arg1) <{dim = 1 : si32, repeats = 2 : ui32}> : (tensor<1x1x4x8xbf16>) -> tensor<1x2x4x8xbf16>
  %1 = "ttir.repeat_interleave"(%arg2) <{dim = 1 : si32, repeats = 2 : ui32}> : (tensor<1x1x4x8xbf16>) -> tensor<1x2x4x8xbf16>
  %2 = "ttir.matmul"(%arg0, %0) <{transpose_a = false, transpose_b = true}> : (tensor<1x2x4x8xbf16>, tensor<1x2x4x8xbf16>) -> tensor<1x2x4x4xbf16>
  %3 = "ttir.full"() <{fill_value = 2.500000e-01 : f32, shape = array<i32: 1>}> : () -> tensor<1xbf16>
  %4 = "ttir.multiply"(%2, %3) : (tensor<1x2x4x4xbf16>, tensor<1xbf16>) -> tensor<1x2x4x4xbf16>
  %5 = "ttir.softmax"(%4) <{dimension = -1 : si32, numericStable = true}> : (tensor<1x2x4x4xbf16>) -> tensor<1x2x4x4xbf16>
  %6 = "ttir.matmul"(%5, %1) <{transpose_a = false, transpose_b = false}> : (tensor<1x2x4x4xbf16>, tensor<1x2x4x8xbf16>) -> tensor<1x2x4x8xbf16>
  return %6 : tensor<1x2x4x8xbf16>
}

// CHECK-LABEL: @added_mask(
// CHECK-NEXT: "ttir.reshape"(%arg3)
// CHECK-NEXT: "ttir.scaled_dot_product_attention"(%arg0, %arg1, %arg2, %0)
func.func @added_mask(%arg0: tensor<1x2x4x8xbf16>, %arg1: tensor<1x2x4x8xbf16>, %arg2: tensor<1x2x4x8xbf16>, %arg3: tensor<4x4xbf16>) -> tensor<1x2x4x8xbf16> {
  %0 = "ttir.matmul"(%arg0, %arg1) <{transpose_a = false, transpose_b = true}> : (tensor<1x2x4x8xbf16>, tensor<1x2x4x8xbf16>) -> tensor<1x2x4x4xbf16>
  %1 = "ttir.full"() <{fill_value = 2.500000e-01 : f32, shape = array<i32: 1>}> : () -> tensor<1xbf16>
  %2 = "ttir.multiply"(%0, %1) : (tensor<1x2x4x4xbf16>, tensor<1xbf16>) -> tensor<1x2x4x4xbf16>
  %3 = "ttir.add"(%2, %arg3) : (tensor<1x2x4x4xbf16>, tensor<4x4xbf16>) -> tensor<1x2x4x4xbf16>
  %4 = "ttir.softmax"(%3) <{dimension = -1 : si32, numericStable = true}> : (tensor<1x2x4x4xbf16>) -> tensor<1x2x4x4xbf16>
  %5 = "ttir.matmul"(%4, %arg2) <{transpose_a = false, transpose_b = false}> : (tensor<1x2x4x4xbf16>, tensor<1x2x4x8xbf16>) -> tensor<1x2x4x8xbf16>
  return %5 : tensor<1x2x4x8xbf16>
}

// CHECK-LABEL: @causal_mask(
// CHECK-NEXT: "ttir.scaled_dot_product_attention"(%arg0, %arg1, %arg2){{.*}}is_causal = true
func.func @causal_mask(%arg0: tensor<1x2x4x8xbf16>, %arg1: tensor<1x2x4x8xbf16>, %arg2: tensor<1x2x4x8xbf16>) -> tensor<1x2x4x8xbf16> {
  %0 = "ttir.matmul"(%arg0, %arg1) <{transpose_a = false, transpose_b = true}> : (tensor<1x2x4x8xbf16>, tensor<1x2x4x8xbf16>) -> tensor<1x2x4x4xbf16>
  %1 = "ttir.full"() <{fill_value = 2.500000e-01 : f32, shape = array<i32: 1>}> : () -> tensor<1xbf16>
  %2 = "ttir.multiply"(%0, %1) : (tensor<1x2x4x4xbf16>, tensor<1xbf16>) -> tensor<1x2x4x4xbf16>
  %3 = "ttir.constant"() <{value = dense<[[0.000000e+00, 0xFF80, 0xFF80, 0xFF80], [0.000000e+00, 0.000000e+00, 0xFF80, 0xFF80], [0.000000e+00, 0.000000e+00, 0.000000e+00, 0xFF80], [0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00]]> : tensor<4x4xbf16>}> : () -> tensor<4x4xbf16>
  %4 = "ttir.add"(%2, %3) : (tensor<1x2x4x4xbf16>, tensor<4x4xbf16>) -> tensor<1x2x4x4xbf16>
  %5 = "ttir.softmax"(%4) <{dimension = -1 : si32, numericStable = true}> : (tensor<1x2x4x4xbf16>) -> tensor<1x2x4x4xbf16>
  %6 = "ttir.matmul"(%5, %arg2) <{transpose_a = false, transpose_b = false}> : (tensor<1x2x4x4xbf16>, tensor<1x2x4x8xbf16>) -> tensor<1x2x4x8xbf16>
  return %6 : tensor<1x2x4x8xbf16>
}

// CHECK-LABEL: @hidden_by_where(
// CHECK: "ttir.where"(%arg3
// CHECK: "ttir.scaled_dot_product_attention"
func.func @hidden_by_where(%arg0: tensor<1x2x4x8xbf16>, %arg1: tensor<1x2x4x8xbf16>, %arg2: tensor<1x2x4x8xbf16>, %arg3: tensor<4x4xi1>) -> tensor<1x2x4x8xbf16> {
  %0 = "ttir.matmul"(%arg0, %arg1) <{transpose_a = false, transpose_b = true}> : (tensor<1x2x4x8xbf16>, tensor<1x2x4x8xbf16>) -> tensor<1x2x4x4xbf16>
  %1 = "ttir.full"() <{fill_value = 2.500000e-01 : f32, shape = array<i32: 1>}> : () -> tensor<1xbf16>
  %2 = "ttir.multiply"(%0, %1) : (tensor<1x2x4x4xbf16>, tensor<1xbf16>) -> tensor<1x2x4x4xbf16>
  %3 = "ttir.full"() <{fill_value = 0xFF800000 : f32, shape = array<i32: 1>}> : () -> tensor<1xbf16>
  %4 = "ttir.where"(%arg3, %2, %3) : (tensor<4x4xi1>, tensor<1x2x4x4xbf16>, tensor<1xbf16>) -> tensor<1x2x4x4xbf16>
  %5 = "ttir.softmax"(%4) <{dimension = -1 : si32, numericStable = true}> : (tensor<1x2x4x4xbf16>) -> tensor<1x2x4x4xbf16>
  %6 = "ttir.matmul"(%5, %arg2) <{transpose_a = false, transpose_b = false}> : (tensor<1x2x4x4xbf16>, tensor<1x2x4x8xbf16>) -> tensor<1x2x4x8xbf16>
  return %6 : tensor<1x2x4x8xbf16>
}

// CHECK-LABEL: @only_lowered_by_where(
// CHECK-NOT: scaled_dot_product
// CHECK: return
func.func @only_lowered_by_where(%arg0: tensor<1x2x4x8xbf16>, %arg1: tensor<1x2x4x8xbf16>, %arg2: tensor<1x2x4x8xbf16>, %arg3: tensor<4x4xi1>) -> tensor<1x2x4x8xbf16> {
  %0 = "ttir.matmul"(%arg0, %arg1) <{transpose_a = false, transpose_b = true}> : (tensor<1x2x4x8xbf16>, tensor<1x2x4x8xbf16>) -> tensor<1x2x4x4xbf16>
  %1 = "ttir.full"() <{fill_value = 2.500000e-01 : f32, shape = array<i32: 1>}> : () -> tensor<1xbf16>
  %2 = "ttir.multiply"(%0, %1) : (tensor<1x2x4x4xbf16>, tensor<1xbf16>) -> tensor<1x2x4x4xbf16>
  %3 = "ttir.full"() <{fill_value = -4.000000e+00 : f32, shape = array<i32: 1>}> : () -> tensor<1xbf16>
  %4 = "ttir.where"(%arg3, %2, %3) : (tensor<4x4xi1>, tensor<1x2x4x4xbf16>, tensor<1xbf16>) -> tensor<1x2x4x4xbf16>
  %5 = "ttir.softmax"(%4) <{dimension = -1 : si32, numericStable = true}> : (tensor<1x2x4x4xbf16>) -> tensor<1x2x4x4xbf16>
  %6 = "ttir.matmul"(%5, %arg2) <{transpose_a = false, transpose_b = false}> : (tensor<1x2x4x4xbf16>, tensor<1x2x4x8xbf16>) -> tensor<1x2x4x8xbf16>
  return %6 : tensor<1x2x4x8xbf16>
}

// CHECK-LABEL: @softmax_over_queries(
// CHECK-NOT: scaled_dot_product
// CHECK: return
func.func @softmax_over_queries(%arg0: tensor<1x2x4x8xbf16>, %arg1: tensor<1x2x4x8xbf16>, %arg2: tensor<1x2x4x8xbf16>) -> tensor<1x2x4x8xbf16> {
  %0 = "ttir.matmul"(%arg0, %arg1) <{transpose_a = false, transpose_b = true}> : (tensor<1x2x4x8xbf16>, tensor<1x2x4x8xbf16>) -> tensor<1x2x4x4xbf16>
  %1 = "ttir.full"() <{fill_value = 2.500000e-01 : f32, shape = array<i32: 1>}> : () -> tensor<1xbf16>
  %2 = "ttir.multiply"(%0, %1) : (tensor<1x2x4x4xbf16>, tensor<1xbf16>) -> tensor<1x2x4x4xbf16>
  %3 = "ttir.softmax"(%2) <{dimension = 2 : si32, numericStable = true}> : (tensor<1x2x4x4xbf16>) -> tensor<1x2x4x4xbf16>
  %4 = "ttir.matmul"(%3, %arg2) <{transpose_a = false, transpose_b = false}> : (tensor<1x2x4x4xbf16>, tensor<1x2x4x8xbf16>) -> tensor<1x2x4x8xbf16>
  return %4 : tensor<1x2x4x8xbf16>
}

// CHECK-LABEL: @weights_with_a_second_user(
// CHECK-NOT: scaled_dot_product
// CHECK: return
func.func @weights_with_a_second_user(%arg0: tensor<1x2x4x8xbf16>, %arg1: tensor<1x2x4x8xbf16>, %arg2: tensor<1x2x4x8xbf16>) -> (tensor<1x2x4x8xbf16>, tensor<1x2x4x4xbf16>) {
  %0 = "ttir.matmul"(%arg0, %arg1) <{transpose_a = false, transpose_b = true}> : (tensor<1x2x4x8xbf16>, tensor<1x2x4x8xbf16>) -> tensor<1x2x4x4xbf16>
  %1 = "ttir.full"() <{fill_value = 2.500000e-01 : f32, shape = array<i32: 1>}> : () -> tensor<1xbf16>
  %2 = "ttir.multiply"(%0, %1) : (tensor<1x2x4x4xbf16>, tensor<1xbf16>) -> tensor<1x2x4x4xbf16>
  %3 = "ttir.softmax"(%2) <{dimension = -1 : si32, numericStable = true}> : (tensor<1x2x4x4xbf16>) -> tensor<1x2x4x4xbf16>
  %4 = "ttir.matmul"(%3, %arg2) <{transpose_a = false, transpose_b = false}> : (tensor<1x2x4x4xbf16>, tensor<1x2x4x8xbf16>) -> tensor<1x2x4x8xbf16>
  return %4, %3 : tensor<1x2x4x8xbf16>, tensor<1x2x4x4xbf16>
}

// CHECK-LABEL: @one_projection(
// CHECK-NEXT: split_query_key_value_and_split_heads"(%arg0){{.*}}num_heads = 2{{.*}}num_kv_heads = 1
// CHECK-NEXT: return
func.func @one_projection(%arg0: tensor<1x2x128xbf16>) -> (tensor<1x1x2x32xbf16>, tensor<1x2x2x32xbf16>, tensor<1x1x2x32xbf16>) {
  %0 = "ttir.slice_static"(%arg0) <{begins = [0 : i32, 0 : i32, 64 : i32], ends = [1 : i32, 2 : i32, 96 : i32], step = [1 : i32, 1 : i32, 1 : i32]}> : (tensor<1x2x128xbf16>) -> tensor<1x2x32xbf16>
  %1 = "ttir.reshape"(%0) <{shape = [1 : i32, 2 : i32, 1 : i32, 32 : i32]}> : (tensor<1x2x32xbf16>) -> tensor<1x2x1x32xbf16>
  %2 = "ttir.permute"(%1) <{permutation = array<i64: 0, 2, 1, 3>}> : (tensor<1x2x1x32xbf16>) -> tensor<1x1x2x32xbf16>
  %3 = "ttir.slice_static"(%arg0) <{begins = [0 : i32, 0 : i32, 0 : i32], ends = [1 : i32, 2 : i32, 64 : i32], step = [1 : i32, 1 : i32, 1 : i32]}> : (tensor<1x2x128xbf16>) -> tensor<1x2x64xbf16>
  %4 = "ttir.reshape"(%3) <{shape = [1 : i32, 2 : i32, 2 : i32, 32 : i32]}> : (tensor<1x2x64xbf16>) -> tensor<1x2x2x32xbf16>
  %5 = "ttir.permute"(%4) <{permutation = array<i64: 0, 2, 1, 3>}> : (tensor<1x2x2x32xbf16>) -> tensor<1x2x2x32xbf16>
  %6 = "ttir.slice_static"(%arg0) <{begins = [0 : i32, 0 : i32, 96 : i32], ends = [1 : i32, 2 : i32, 128 : i32], step = [1 : i32, 1 : i32, 1 : i32]}> : (tensor<1x2x128xbf16>) -> tensor<1x2x32xbf16>
  %7 = "ttir.reshape"(%6) <{shape = [1 : i32, 2 : i32, 1 : i32, 32 : i32]}> : (tensor<1x2x32xbf16>) -> tensor<1x2x1x32xbf16>
  %8 = "ttir.permute"(%7) <{permutation = array<i64: 0, 2, 1, 3>}> : (tensor<1x2x1x32xbf16>) -> tensor<1x1x2x32xbf16>
  return %2, %5, %8 : tensor<1x1x2x32xbf16>, tensor<1x2x2x32xbf16>, tensor<1x1x2x32xbf16>
}

// CHECK-LABEL: @overlapping_cuts(
// CHECK-NOT: split_query_key_value_and_split_heads
// CHECK: return
func.func @overlapping_cuts(%arg0: tensor<1x2x128xbf16>) -> (tensor<1x2x2x32xbf16>, tensor<1x1x2x32xbf16>, tensor<1x1x2x32xbf16>) {
  %0 = "ttir.slice_static"(%arg0) <{begins = [0 : i32, 0 : i32, 0 : i32], ends = [1 : i32, 2 : i32, 64 : i32], step = [1 : i32, 1 : i32, 1 : i32]}> : (tensor<1x2x128xbf16>) -> tensor<1x2x64xbf16>
  %1 = "ttir.reshape"(%0) <{shape = [1 : i32, 2 : i32, 2 : i32, 32 : i32]}> : (tensor<1x2x64xbf16>) -> tensor<1x2x2x32xbf16>
  %2 = "ttir.permute"(%1) <{permutation = array<i64: 0, 2, 1, 3>}> : (tensor<1x2x2x32xbf16>) -> tensor<1x2x2x32xbf16>
  %3 = "ttir.slice_static"(%arg0) <{begins = [0 : i32, 0 : i32, 32 : i32], ends = [1 : i32, 2 : i32, 64 : i32], step = [1 : i32, 1 : i32, 1 : i32]}> : (tensor<1x2x128xbf16>) -> tensor<1x2x32xbf16>
  %4 = "ttir.reshape"(%3) <{shape = [1 : i32, 2 : i32, 1 : i32, 32 : i32]}> : (tensor<1x2x32xbf16>) -> tensor<1x2x1x32xbf16>
  %5 = "ttir.permute"(%4) <{permutation = array<i64: 0, 2, 1, 3>}> : (tensor<1x2x1x32xbf16>) -> tensor<1x1x2x32xbf16>
  %6 = "ttir.slice_static"(%arg0) <{begins = [0 : i32, 0 : i32, 96 : i32], ends = [1 : i32, 2 : i32, 128 : i32], step = [1 : i32, 1 : i32, 1 : i32]}> : (tensor<1x2x128xbf16>) -> tensor<1x2x32xbf16>
  %7 = "ttir.reshape"(%6) <{shape = [1 : i32, 2 : i32, 1 : i32, 32 : i32]}> : (tensor<1x2x32xbf16>) -> tensor<1x2x1x32xbf16>
  %8 = "ttir.permute"(%7) <{permutation = array<i64: 0, 2, 1, 3>}> : (tensor<1x2x1x32xbf16>) -> tensor<1x1x2x32xbf16>
  return %2, %5, %8 : tensor<1x2x2x32xbf16>, tensor<1x1x2x32xbf16>, tensor<1x1x2x32xbf16>
}

// CHECK-LABEL: @three_projections(
// CHECK-NEXT: "ttir.concat"(%arg2, %arg1, %arg3)
// CHECK: "ttir.matmul"
// CHECK-NOT: "ttir.matmul"
// CHECK: split_query_key_value_and_split_heads
// CHECK-NEXT: "ttir.permute"
// CHECK-NEXT: return
func.func @three_projections(%arg0: tensor<1x2x8xbf16>, %arg1: tensor<8x32xbf16>, %arg2: tensor<8x64xbf16>, %arg3: tensor<8x32xbf16>) -> (tensor<1x1x32x2xbf16>, tensor<1x2x2x32xbf16>, tensor<1x1x2x32xbf16>) {
  %0 = "ttir.matmul"(%arg0, %arg1) <{transpose_a = false, transpose_b = false}> : (tensor<1x2x8xbf16>, tensor<8x32xbf16>) -> tensor<1x2x32xbf16>
  %1 = "ttir.reshape"(%0) <{shape = [1 : i32, 2 : i32, 1 : i32, 32 : i32]}> : (tensor<1x2x32xbf16>) -> tensor<1x2x1x32xbf16>
  %2 = "ttir.permute"(%1) <{permutation = array<i64: 0, 2, 3, 1>}> : (tensor<1x2x1x32xbf16>) -> tensor<1x1x32x2xbf16>
  %3 = "ttir.matmul"(%arg0, %arg2) <{transpose_a = false, transpose_b = false}> : (tensor<1x2x8xbf16>, tensor<8x64xbf16>) -> tensor<1x2x64xbf16>
  %4 = "ttir.reshape"(%3) <{shape = [1 : i32, 2 : i32, 2 : i32, 32 : i32]}> : (tensor<1x2x64xbf16>) -> tensor<1x2x2x32xbf16>
  %5 = "ttir.permute"(%4) <{permutation = array<i64: 0, 2, 1, 3>}> : (tensor<1x2x2x32xbf16>) -> tensor<1x2x2x32xbf16>
  %6 = "ttir.matmul"(%arg0, %arg3) <{transpose_a = false, transpose_b = false}> : (tensor<1x2x8xbf16>, tensor<8x32xbf16>) -> tensor<1x2x32xbf16>
  %7 = "ttir.reshape"(%6) <{shape = [1 : i32, 2 : i32, 1 : i32, 32 : i32]}> : (tensor<1x2x32xbf16>) -> tensor<1x2x1x32xbf16>
  %8 = "ttir.permute"(%7) <{permutation = array<i64: 0, 2, 1, 3>}> : (tensor<1x2x1x32xbf16>) -> tensor<1x1x2x32xbf16>
  return %2, %5, %8 : tensor<1x1x32x2xbf16>, tensor<1x2x2x32xbf16>, tensor<1x1x2x32xbf16>
}

// CHECK-LABEL: @joined_heads(
// CHECK-NEXT: "ttir.concatenate_heads"
// CHECK-NEXT: return
func.func @joined_heads(%arg0: tensor<1x2x3x32xbf16>) -> tensor<1x3x64xbf16> {
  %0 = "ttir.permute"(%arg0) <{permutation = array<i64: 0, 2, 1, 3>}> : (tensor<1x2x3x32xbf16>) -> tensor<1x3x2x32xbf16>
  %1 = "ttir.reshape"(%0) <{shape = [1 : i32, 3 : i32, 64 : i32]}> : (tensor<1x3x2x32xbf16>) -> tensor<1x3x64xbf16>
  return %1 : tensor<1x3x64xbf16>
}

// CHECK-LABEL: @ragged_heads(
// CHECK-NEXT: "ttir.permute"
func.func @ragged_heads(%arg0: tensor<1x2x3x8xbf16>) -> tensor<1x3x16xbf16> {
  %0 = "ttir.permute"(%arg0) <{permutation = array<i64: 0, 2, 1, 3>}> : (tensor<1x2x3x8xbf16>) -> tensor<1x3x2x8xbf16>
  %1 = "ttir.reshape"(%0) <{shape = [1 : i32, 3 : i32, 16 : i32]}> : (tensor<1x3x2x8xbf16>) -> tensor<1x3x16xbf16>
  return %1 : tensor<1x3x16xbf16>
}
