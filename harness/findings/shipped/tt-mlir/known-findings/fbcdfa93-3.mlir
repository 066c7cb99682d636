// tilefuzz repro, format 1
// signature: wrong-values in convert-stablehlo-to-ttir [stablehlo
// signature: reshape+scatter i32]
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 0
// arg1: 1.0*1024
// arg2: 2.0*32
module {
  func.func public @main(%arg0: tensor<1xi32>, %arg1: tensor<1x1x32x32xf32>, %arg2: tensor<1x1x1x32xf32>) -> tensor<1x1x32x32xf32> {
    %0 = "stablehlo.reshape"(%arg0) : (tensor<1xi32>) -> tensor<1x1xi32>
    %1 = "stablehlo.scatter"(%arg1, %0, %arg2) ({
    ^bb0(%in2: tensor<f32>, %in3: tensor<f32>):
      %4 = "stablehlo.add"(%in2, %in3) : (tensor<f32>, tensor<f32>) -> tensor<f32>
      stablehlo.return %4 : tensor<f32>
    }) {indices_are_sorted = false, scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [0, 1, 3], inserted_window_dims = [2], scatter_dims_to_operand_dims = [2], index_vector_dim = 1>, unique_indices = false} : (tensor<1x1x32x32xf32>, tensor<1x1xi32>, tensor<1x1x1x32xf32>) -> tensor<1x1x32x32xf32>
    return %1 : tensor<1x1x32x32xf32>
  }
}
