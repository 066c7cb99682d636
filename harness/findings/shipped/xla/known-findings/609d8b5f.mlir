// tilefuzz repro, format 1
// signature: compiler-crash in SimplifyArithPass: Segmentation fault
// signature: [stablehlo scatter-variadic i32]
// target: xla
// build: jaxlib 0.10.2
// options: profile=ttnn-0.81
// arg0: 0.0*8
// arg1: 0.0*4
// arg2: 0*4
// arg3: 0.0*4
module {
  func.func public @main(%arg0: tensor<1x2x2x2xf32>, %arg1: tensor<1x2x2xf32>, %arg2: tensor<2x2xi32>, %arg3: tensor<1x2x2xf32>) -> tensor<1x2x2x2xf32> {
    %0:2 = "stablehlo.scatter"(%arg0, %arg0, %arg2, %arg1, %arg3) ({
    ^bb0(%in1: tensor<f32>, %in2: tensor<f32>, %in3: tensor<f32>, %in4: tensor<f32>):
      stablehlo.return %in3, %in4 : tensor<f32>, tensor<f32>
    }) {indices_are_sorted = false, scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [0, 2], inserted_window_dims = [0, 1], scatter_dims_to_operand_dims = [1, 0], index_vector_dim = 1>, unique_indices = false} : (tensor<1x2x2x2xf32>, tensor<1x2x2x2xf32>, tensor<2x2xi32>, tensor<1x2x2xf32>, tensor<1x2x2xf32>) -> (tensor<1x2x2x2xf32>, tensor<1x2x2x2xf32>)
    return %0#1 : tensor<1x2x2x2xf32>
  }
}
