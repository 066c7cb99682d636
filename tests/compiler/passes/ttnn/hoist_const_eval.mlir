// RUN: tilefuzz compile %s --passes assign-layouts,lower-to-ttnn,hoist-const-eval | filecheck %s
// RUN: tilefuzz compile %s --passes assign-layouts,lower-to-ttnn,plan-l1,hoist-const-eval --memory-policy l1 | filecheck %s --check-prefix L1

// CHECK: func.func private @shared_fill_const_eval_0
// CHECK: ttnn.full
// CHECK-NEXT: ttnn.add
// CHECK-NEXT: ttnn.multiply
// CHECK-NOT: const_eval_1
// CHECK: :2 = "ttcore.load_cached"(%arg1, %arg2) <{callee = @shared_fill_const_eval_0}>
// CHECK-NEXT: ttnn.subtract
// L1-NOT: load_cached
// L1: return
func.func @shared_fill(%arg0: tensor<4xf32>, %arg1: tensor<4xf32> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg2: tensor<4xf32> {ttcore.argument_type = #ttcore.argument_type<constant>}) -> tensor<4xf32> {
  %0 = "ttir.full"() <{fill_value = 3.0 : f32, shape = array<i32: 4>}> : () -> tensor<4xf32>
  %1 = "ttir.add"(%arg1, %0) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %2 = "ttir.multiply"(%arg2, %0) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %3 = "ttir.subtract"(%arg0, %1) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %4 = "ttir.add"(%3, %2) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %4 : tensor<4xf32>
}
