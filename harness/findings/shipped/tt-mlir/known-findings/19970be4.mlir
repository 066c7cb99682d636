// tilefuzz repro, format 1
// signature: wrong-values in convert-stablehlo-to-ttir [stablehlo
// signature: broadcast_in_dim+concatenate+reshape+scatter i32 rank>4]
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 0*2
// arg1: 0*8
// arg2: 0.0*8
// arg3: 1.0*8
// arg4: 0*8
// arg5: 0*8
module {
  func.func public @main(%arg0: tensor<2xi32>, %arg1: tensor<1x2x2x2x1xi32>, %arg2: tensor<1x2x2x2xf32>, %arg3: tensor<1x2x2x2xf32>, %arg4: tensor<1x2x2x2x1xi32>, %arg5: tensor<1x2x2x2x1xi32>) -> tensor<1x2x2x2xf32> {
    %0 = "stablehlo.broadcast_in_dim"(%arg0) {broadcast_dimensions = array<i64: 3>} : (tensor<2xi32>) -> tensor<1x2x2x2xi32>
    %1 = "stablehlo.reshape"(%0) : (tensor<1x2x2x2xi32>) -> tensor<1x2x2x2x1xi32>
    %2 = "stablehlo.concatenate"(%arg1, %arg5, %arg4, %1) {dimension = 4 : i64} : (tensor<1x2x2x2x1xi32>, tensor<1x2x2x2x1xi32>, tensor<1x2x2x2x1xi32>, tensor<1x2x2x2x1xi32>) -> tensor<1x2x2x2x4xi32>
    %3 = "stablehlo.scatter"(%arg2, %2, %arg3) ({
    ^bb0(%in4: tensor<f32>, %in5: tensor<f32>):
      stablehlo.return %in5 : tensor<f32>
    }) {indices_are_sorted = false, scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0, 1, 2, 3], scatter_dims_to_operand_dims = [0, 1, 2, 3], index_vector_dim = 4>, unique_indices = false} : (tensor<1x2x2x2xf32>, tensor<1x2x2x2x4xi32>, tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32>
    return %3 : tensor<1x2x2x2xf32>
  }
}
