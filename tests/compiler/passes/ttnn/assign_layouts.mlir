// RUN: tilefuzz compile %s --passes assign-layouts | filecheck %s
// RUN: tilefuzz compile %s --passes assign-layouts --profile ttnn-2025.01 | filecheck %s --check-prefix OLD

// CHECK: [[ROWS:#ttnn_layout[0-9]*]] = {{.*}}memref<4x8xf32, #dram>
// CHECK: [[TILES:#ttnn_layout[0-9]*]] = {{.*}}tile<32x32, f32>, #dram>
// CHECK: @input(%arg0: tensor<4x8xf32, [[ROWS]]>{{.*}} -> tensor<4x8xf32, [[TILES]]>
// CHECK: ttir.to_layout
// CHECK: "ttir.relu"{{.*}} -> tensor<4x8xf32, [[TILES]]>
// CHECK-NEXT: return
// OLD: [[HOST:#ttnn_layout[0-9]*]] = {{.*}}memref<4x8xf32, #system_memory>
// OLD: @input(%arg0: tensor<4x8xf32, [[HOST]]>{{.*}} -> tensor<4x8xf32, [[HOST]]>
// OLD: ttir.relu
// OLD: ttir.to_layout
func.func @input(%arg0: tensor<4x8xf32> {ttcore.argument_type = #ttcore.argument_type<input>}) -> tensor<4x8xf32> {
  %0 = "ttir.empty"() : () -> tensor<4x8xf32>
  %1 = "ttir.relu"(%arg0, %0) : (tensor<4x8xf32>, tensor<4x8xf32>) -> tensor<4x8xf32>
  return %1 : tensor<4x8xf32>
}
