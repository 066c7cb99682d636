// tilefuzz repro, format 1
// signature: wrong-values in convert-stablehlo-to-ttir [stablehlo
// signature: clamp+concatenate+scatter i32 rank>4]
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81 optimization_level=1
// arg0: 0*8
// arg1: 0*8
// arg2: 0*6 45 93
// arg3: 0
// arg4: 0*8
// arg5: 0*8
// arg6: 0*7 1
module {
  func.func public @main(%arg0: tensor<1x2x2x2x1xi32>, %arg1: tensor<1x2x2x2xi32>, %arg2: tensor<1x2x2x2xi32>, %arg3: tensor<i32>, %arg4: tensor<1x2x2x2x1xi32>, %arg5: tensor<1x2x2x2x1xi32>, %arg6: tensor<1x2x2x2x1xi32>) -> tensor<1x2x2x2xi32> {
    %0 = "stablehlo.constant"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
    %1 = "stablehlo.clamp"(%0, %arg0, %arg3) : (tensor<i32>, tensor<1x2x2x2x1xi32>, tensor<i32>) -> tensor<1x2x2x2x1xi32>
    %2 = "stablehlo.concatenate"(%arg4, %arg5, %1, %arg6) {dimension = 4 : i64} : (tensor<1x2x2x2x1xi32>, tensor<1x2x2x2x1xi32>, tensor<1x2x2x2x1xi32>, tensor<1x2x2x2x1xi32>) -> tensor<1x2x2x2x4xi32>
    %3 = "stablehlo.scatter"(%arg1, %2, %arg2) ({
    ^bb0(%in4: tensor<i32>, %in5: tensor<i32>):
      stablehlo.return %in5 : tensor<i32>
    }) {indices_are_sorted = false, scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0, 1, 2, 3], scatter_dims_to_operand_dims = [0, 1, 2, 3], index_vector_dim = 4>, unique_indices = false} : (tensor<1x2x2x2xi32>, tensor<1x2x2x2x4xi32>, tensor<1x2x2x2xi32>) -> tensor<1x2x2x2xi32>
    return %3 : tensor<1x2x2x2xi32>
  }
}
