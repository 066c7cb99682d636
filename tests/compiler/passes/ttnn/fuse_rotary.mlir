// RUN: tilefuzz compile %s --passes assign-layouts,lower-to-ttnn,fuse-rotary | filecheck %s

// CHECK-LABEL: @rotation(
// CHECK: "ttnn.rotary_embedding"(%arg0{{.*}}-> tensor<1x2x32x32x
// CHECK-NEXT: "ttnn.slice_static"{{.*}}-> tensor<1x2x3x32x
// CHECK-NEXT: return
func.func @rotation(%arg0: tensor<1x2x3x32xbf16>, %arg1: tensor<3x32xbf16>, %arg2: tensor<3x32xbf16>) -> tensor<1x2x3x32xbf16> {
  %0 = "ttir.slice_static"(%arg0) <{begins = [0 : i32, 0 : i32, 0 : i32, 16 : i32], ends = [1 : i32, 2 : i32, 3 : i32, 32 : i32], step = [1 : i32, 1 : i32, 1 : i32, 1 : i32]}> : (tensor<1x2x3x32xbf16>) -> tensor<1x2x3x16xbf16>
  %1 = "ttir.slice_static"(%arg0) <{begins = [0 : i32, 0 : i32, 0 : i32, 0 : i32], ends = [1 : i32, 2 : i32, 3 : i32, 16 : i32], step = [1 : i32, 1 : i32, 1 : i32, 1 : i32]}> : (tensor<1x2x3x32xbf16>) -> tensor<1x2x3x16xbf16>
  %2 = "ttir.neg"(%0) : (tensor<1x2x3x16xbf16>) -> tensor<1x2x3x16xbf16>
  %3 = "ttir.multiply"(%arg0, %arg1) : (tensor<1x2x3x32xbf16>, tensor<3x32xbf16>) -> tensor<1x2x3x32xbf16>
  %4 = "ttir.concat"(%2, %1) <{dim = 3 : si32}> : (tensor<1x2x3x16xbf16>, tensor<1x2x3x16xbf16>) -> tensor<1x2x3x32xbf16>
  %5 = "ttir.multiply"(%arg2, %4) : (tensor<3x32xbf16>, tensor<1x2x3x32xbf16>) -> tensor<1x2x3x32xbf16>
  %6 = "ttir.add"(%3, %5) : (tensor<1x2x3x32xbf16>, tensor<1x2x3x32xbf16>) -> tensor<1x2x3x32xbf16>
  return %6 : tensor<1x2x3x32xbf16>
}

// CHECK-LABEL: @one_row_for_all_positions(
// CHECK-NOT: rotary_embedding
// CHECK: return
func.func @one_row_for_all_positions(%arg0: tensor<1x2x3x32xbf16>, %arg1: tensor<1x32xbf16>, %arg2: tensor<1x32xbf16>) -> tensor<1x2x3x32xbf16> {
  %0 = "ttir.slice_static"(%arg0) <{begins = [0 : i32, 0 : i32, 0 : i32, 16 : i32], ends = [1 : i32, 2 : i32, 3 : i32, 32 : i32], step = [1 : i32, 1 : i32, 1 : i32, 1 : i32]}> : (tensor<1x2x3x32xbf16>) -> tensor<1x2x3x16xbf16>
  %1 = "ttir.slice_static"(%arg0) <{begins = [0 : i32, 0 : i32, 0 : i32, 0 : i32], ends = [1 : i32, 2 : i32, 3 : i32, 16 : i32], step = [1 : i32, 1 : i32, 1 : i32, 1 : i32]}> : (tensor<1x2x3x32xbf16>) -> tensor<1x2x3x16xbf16>
  %2 = "ttir.neg"(%0) : (tensor<1x2x3x16xbf16>) -> tensor<1x2x3x16xbf16>
  %3 = "ttir.multiply"(%arg0, %arg1) : (tensor<1x2x3x32xbf16>, tensor<1x32xbf16>) -> tensor<1x2x3x32xbf16>
  %4 = "ttir.concat"(%2, %1) <{dim = 3 : si32}> : (tensor<1x2x3x16xbf16>, tensor<1x2x3x16xbf16>) -> tensor<1x2x3x32xbf16>
  %5 = "ttir.multiply"(%arg2, %4) : (tensor<1x32xbf16>, tensor<1x2x3x32xbf16>) -> tensor<1x2x3x32xbf16>
  %6 = "ttir.add"(%3, %5) : (tensor<1x2x3x32xbf16>, tensor<1x2x3x32xbf16>) -> tensor<1x2x3x32xbf16>
  return %6 : tensor<1x2x3x32xbf16>
}

// CHECK-LABEL: @turned_the_other_way(
// CHECK-NOT: rotary_embedding
// CHECK: return
func.func @turned_the_other_way(%arg0: tensor<1x2x3x32xbf16>, %arg1: tensor<3x32xbf16>, %arg2: tensor<3x32xbf16>) -> tensor<1x2x3x32xbf16> {
  %0 = "ttir.slice_static"(%arg0) <{begins = [0 : i32, 0 : i32, 0 : i32, 16 : i32], ends = [1 : i32, 2 : i32, 3 : i32, 32 : i32], step = [1 : i32, 1 : i32, 1 : i32, 1 : i32]}> : (tensor<1x2x3x32xbf16>) -> tensor<1x2x3x16xbf16>
  %1 = "ttir.slice_static"(%arg0) <{begins = [0 : i32, 0 : i32, 0 : i32, 0 : i32], ends = [1 : i32, 2 : i32, 3 : i32, 16 : i32], step = [1 : i32, 1 : i32, 1 : i32, 1 : i32]}> : (tensor<1x2x3x32xbf16>) -> tensor<1x2x3x16xbf16>
  %2 = "ttir.neg"(%1) : (tensor<1x2x3x16xbf16>) -> tensor<1x2x3x16xbf16>
  %3 = "ttir.multiply"(%arg0, %arg1) : (tensor<1x2x3x32xbf16>, tensor<3x32xbf16>) -> tensor<1x2x3x32xbf16>
  %4 = "ttir.concat"(%0, %2) <{dim = 3 : si32}> : (tensor<1x2x3x16xbf16>, tensor<1x2x3x16xbf16>) -> tensor<1x2x3x32xbf16>
  %5 = "ttir.multiply"(%arg2, %4) : (tensor<3x32xbf16>, tensor<1x2x3x32xbf16>) -> tensor<1x2x3x32xbf16>
  %6 = "ttir.add"(%3, %5) : (tensor<1x2x3x32xbf16>, tensor<1x2x3x32xbf16>) -> tensor<1x2x3x32xbf16>
  return %6 : tensor<1x2x3x32xbf16>
}
