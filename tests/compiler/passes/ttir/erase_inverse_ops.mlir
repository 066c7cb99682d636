// RUN: tilefuzz compile %s --passes erase-inverse-ops --optimization-level 1 | filecheck %s

// CHECK-LABEL: @through_elementwise(
// CHECK-NEXT: "ttir.exp"(%arg0)
// CHECK-NEXT: "ttir.add"
// CHECK-NEXT: return
func.func @through_elementwise(%arg0: tensor<2x3x4xf32>, %arg1: tensor<2x3x4xf32>) -> tensor<2x3x4xf32> {
  %0 = "ttir.permute"(%arg0) <{permutation = array<i64: 1, 2, 0>}> : (tensor<2x3x4xf32>) -> tensor<3x4x2xf32>
  %1 = "ttir.exp"(%0) : (tensor<3x4x2xf32>) -> tensor<3x4x2xf32>
  %2 = "ttir.permute"(%arg1) <{permutation = array<i64: 1, 2, 0>}> : (tensor<2x3x4xf32>) -> tensor<3x4x2xf32>
  %3 = "ttir.add"(%1, %2) : (tensor<3x4x2xf32>, tensor<3x4x2xf32>) -> tensor<3x4x2xf32>
  %4 = "ttir.permute"(%3) <{permutation = array<i64: 2, 0, 1>}> : (tensor<3x4x2xf32>) -> tensor<2x3x4xf32>
  return %4 : tensor<2x3x4xf32>
}

// CHECK-LABEL: @through_softmax_and_sum(
// CHECK-NEXT: "ttir.softmax"{{.*}}dimension = 0
// CHECK-NEXT: "ttir.sum"{{.*}}dim_arg = [1 : i32]
// CHECK-NEXT: return
func.func @through_softmax_and_sum(%arg0: tensor<2x3x4xf32>) -> tensor<2x1x4xf32> {
  %0 = "ttir.permute"(%arg0) <{permutation = array<i64: 1, 2, 0>}> : (tensor<2x3x4xf32>) -> tensor<3x4x2xf32>
  %1 = "ttir.softmax"(%0) <{dimension = -1 : si32, numericStable = false}> : (tensor<3x4x2xf32>) -> tensor<3x4x2xf32>
  %2 = "ttir.sum"(%1) <{dim_arg = [0 : i32], keep_dim = true}> : (tensor<3x4x2xf32>) -> tensor<1x4x2xf32>
  %3 = "ttir.permute"(%2) <{permutation = array<i64: 2, 0, 1>}> : (tensor<1x4x2xf32>) -> tensor<2x1x4xf32>
  return %3 : tensor<2x1x4xf32>
}

// CHECK-LABEL: @through_slice_and_concat(
// CHECK-NEXT: "ttir.slice_static"{{.*}}begins = [0 : i32, 1 : i32, 0 : i32]
// CHECK-NEXT: "ttir.concat"{{.*}}dim = 1
// CHECK-NEXT: return
func.func @through_slice_and_concat(%arg0: tensor<2x3x4xf32>, %arg1: tensor<2x3x4xf32>) -> tensor<2x5x4xf32> {
  %0 = "ttir.permute"(%arg0) <{permutation = array<i64: 1, 2, 0>}> : (tensor<2x3x4xf32>) -> tensor<3x4x2xf32>
  %1 = "ttir.slice_static"(%0) <{begins = [1 : i32, 0 : i32, 0 : i32], ends = [3 : i32, 4 : i32, 2 : i32], step = [1 : i32, 1 : i32, 1 : i32]}> : (tensor<3x4x2xf32>) -> tensor<2x4x2xf32>
  %2 = "ttir.permute"(%arg1) <{permutation = array<i64: 1, 2, 0>}> : (tensor<2x3x4xf32>) -> tensor<3x4x2xf32>
  %3 = "ttir.concat"(%1, %2) <{dim = 0 : si32}> : (tensor<2x4x2xf32>, tensor<3x4x2xf32>) -> tensor<5x4x2xf32>
  %4 = "ttir.permute"(%3) <{permutation = array<i64: 2, 0, 1>}> : (tensor<5x4x2xf32>) -> tensor<2x5x4xf32>
  return %4 : tensor<2x5x4xf32>
}

// CHECK-LABEL: @sinks_past_a_parameter(
// CHECK-NEXT: "ttir.permute"(%arg1)
// CHECK-NEXT: "ttir.add"(%arg0
// CHECK-NEXT: "ttir.permute"
// CHECK-NEXT: return
func.func @sinks_past_a_parameter(%arg0: tensor<2x3xf32>, %arg1: tensor<3x2xf32> {ttcore.argument_type = #ttcore.argument_type<parameter>}) -> tensor<3x2xf32> {
  %0 = "ttir.permute"(%arg0) <{permutation = array<i64: 1, 0>}> : (tensor<2x3xf32>) -> tensor<3x2xf32>
  %1 = "ttir.add"(%0, %arg1) : (tensor<3x2xf32>, tensor<3x2xf32>) -> tensor<3x2xf32>
  return %1 : tensor<3x2xf32>
}

// CHECK-LABEL: @an_input_stops_it(
// CHECK-NEXT: "ttir.permute"
// CHECK-NEXT: "ttir.add"
// CHECK-NEXT: return
func.func @an_input_stops_it(%arg0: tensor<2x3xf32>, %arg1: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %0 = "ttir.permute"(%arg0) <{permutation = array<i64: 1, 0>}> : (tensor<2x3xf32>) -> tensor<3x2xf32>
  %1 = "ttir.add"(%0, %arg1) : (tensor<3x2xf32>, tensor<3x2xf32>) -> tensor<3x2xf32>
  return %1 : tensor<3x2xf32>
}

// CHECK-LABEL: @flat_argmax_depends_on_order(
// CHECK-NEXT: "ttir.permute"
// CHECK-NEXT: "ttir.argmax"
// CHECK-NEXT: return
func.func @flat_argmax_depends_on_order(%arg0: tensor<2x3xf32>) -> tensor<1x1xi32> {
  %0 = "ttir.permute"(%arg0) <{permutation = array<i64: 1, 0>}> : (tensor<2x3xf32>) -> tensor<3x2xf32>
  %1 = "ttir.argmax"(%0) <{keep_dim = true}> : (tensor<3x2xf32>) -> tensor<1x1xi32>
  return %1 : tensor<1x1xi32>
}

// CHECK-LABEL: @reshapes_around_softmax(
// CHECK-NEXT: "ttir.softmax"(%arg0){{.*}}dimension = 2
// CHECK-NEXT: return
func.func @reshapes_around_softmax(%arg0: tensor<2x3x4xf32>) -> tensor<2x3x4xf32> {
  %0 = "ttir.reshape"(%arg0) <{shape = [6 : i32, 4 : i32]}> : (tensor<2x3x4xf32>) -> tensor<6x4xf32>
  %1 = "ttir.softmax"(%0) <{dimension = 1 : si32, numericStable = false}> : (tensor<6x4xf32>) -> tensor<6x4xf32>
  %2 = "ttir.reshape"(%1) <{shape = [2 : i32, 3 : i32, 4 : i32]}> : (tensor<6x4xf32>) -> tensor<2x3x4xf32>
  return %2 : tensor<2x3x4xf32>
}

// CHECK-LABEL: @reshape_that_splits_the_axis(
// CHECK-NEXT: "ttir.reshape"
// CHECK-NEXT: "ttir.softmax"
// CHECK-NEXT: "ttir.reshape"
// CHECK-NEXT: return
func.func @reshape_that_splits_the_axis(%arg0: tensor<2x3x4xf32>) -> tensor<2x3x4xf32> {
  %0 = "ttir.reshape"(%arg0) <{shape = [2 : i32, 12 : i32]}> : (tensor<2x3x4xf32>) -> tensor<2x12xf32>
  %1 = "ttir.softmax"(%0) <{dimension = 1 : si32, numericStable = false}> : (tensor<2x12xf32>) -> tensor<2x12xf32>
  %2 = "ttir.reshape"(%1) <{shape = [2 : i32, 3 : i32, 4 : i32]}> : (tensor<2x12xf32>) -> tensor<2x3x4xf32>
  return %2 : tensor<2x3x4xf32>
}

// CHECK-LABEL: @reshape_sinks(
// CHECK-NEXT: "ttir.neg"(%arg0)
// CHECK-NEXT: "ttir.reshape"
// CHECK-NEXT: return
func.func @reshape_sinks(%arg0: tensor<2x3xf32>) -> tensor<6xf32> {
  %0 = "ttir.reshape"(%arg0) <{shape = [6 : i32]}> : (tensor<2x3xf32>) -> tensor<6xf32>
  %1 = "ttir.neg"(%0) : (tensor<6xf32>) -> tensor<6xf32>
  return %1 : tensor<6xf32>
}

// CHECK-LABEL: @over_a_broadcast(
// CHECK-NEXT: "ttir.reshape"{{.*}}-> tensor<1x2x3xf32>
// CHECK-NEXT: "ttir.reshape"{{.*}}-> tensor<2x2x3xf32>
// CHECK-NEXT: "ttir.add"
// CHECK-NEXT: return
func.func @over_a_broadcast(%arg0: tensor<1x6xf32>, %arg1: tensor<2x6xf32>) -> tensor<2x2x3xf32> {
  %0 = "ttir.add"(%arg0, %arg1) : (tensor<1x6xf32>, tensor<2x6xf32>) -> tensor<2x6xf32>
  %1 = "ttir.reshape"(%0) <{shape = [2 : i32, 2 : i32, 3 : i32]}> : (tensor<2x6xf32>) -> tensor<2x2x3xf32>
  return %1 : tensor<2x2x3xf32>
}

// CHECK-LABEL: @not_to_rank_five(
// CHECK-NEXT: "ttir.add"
// CHECK-NEXT: "ttir.reshape"
// CHECK-NEXT: return
func.func @not_to_rank_five(%arg0: tensor<1x6xf32>, %arg1: tensor<2x6xf32>) -> tensor<2x2x3x1x1xf32> {
  %0 = "ttir.add"(%arg0, %arg1) : (tensor<1x6xf32>, tensor<2x6xf32>) -> tensor<2x6xf32>
  %1 = "ttir.reshape"(%0) <{shape = [2 : i32, 2 : i32, 3 : i32, 1 : i32, 1 : i32]}> : (tensor<2x6xf32>) -> tensor<2x2x3x1x1xf32>
  return %1 : tensor<2x2x3x1x1xf32>
}

// CHECK-LABEL: @order_restored(
// CHECK-NEXT: "ttir.reshape"(%arg0)
// CHECK-NEXT: return
func.func @order_restored(%arg0: tensor<2x3x4xf32>) -> tensor<2x12xf32> {
  %0 = "ttir.permute"(%arg0) <{permutation = array<i64: 1, 2, 0>}> : (tensor<2x3x4xf32>) -> tensor<3x4x2xf32>
  %1 = "ttir.reshape"(%0) <{shape = [12 : i32, 2 : i32]}> : (tensor<3x4x2xf32>) -> tensor<12x2xf32>
  %2 = "ttir.permute"(%1) <{permutation = array<i64: 1, 0>}> : (tensor<12x2xf32>) -> tensor<2x12xf32>
  return %2 : tensor<2x12xf32>
}

// CHECK-LABEL: @order_changed(
// CHECK-NEXT: "ttir.permute"
// CHECK-NEXT: "ttir.reshape"
// CHECK-NEXT: "ttir.permute"
// CHECK-NEXT: return
func.func @order_changed(%arg0: tensor<2x3x4xf32>) -> tensor<12x2xf32> {
  %0 = "ttir.permute"(%arg0) <{permutation = array<i64: 1, 2, 0>}> : (tensor<2x3x4xf32>) -> tensor<3x4x2xf32>
  %1 = "ttir.reshape"(%0) <{shape = [2 : i32, 12 : i32]}> : (tensor<3x4x2xf32>) -> tensor<2x12xf32>
  %2 = "ttir.permute"(%1) <{permutation = array<i64: 1, 0>}> : (tensor<2x12xf32>) -> tensor<12x2xf32>
  return %2 : tensor<12x2xf32>
}
