// tilefuzz repro, format 1
// signature: verifier-error in ttnn-operation-validation-and-fallback:
// signature: TT_FATAL in paged_update_cache_device_operation: Expect
// signature: input_tensor to be sharded
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81 optimization_level=2
// arg0: 0.0
// arg1: 0
// arg2: 0.0
module {
  func.func public @main(%arg0: tensor<1x1x1x1xf32>, %arg1: tensor<1xi32>, %arg2: tensor<1x1x1x1xf32> {ttcore.argument_type = #ttcore.argument_type<parameter>}) -> tensor<1x1x1x1xf32> {
    %0 = "stablehlo.reshape"(%arg1) : (tensor<1xi32>) -> tensor<1x1xi32>
    %1 = "stablehlo.scatter"(%arg0, %0, %arg2) ({
    ^bb0(%in2: tensor<f32>, %in3: tensor<f32>):
      stablehlo.return %in3 : tensor<f32>
    }) {indices_are_sorted = false, scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [0, 1, 3], inserted_window_dims = [2], scatter_dims_to_operand_dims = [2], index_vector_dim = 1>, unique_indices = false} : (tensor<1x1x1x1xf32>, tensor<1x1xi32>, tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32>
    return %1 : tensor<1x1x1x1xf32>
  }
}
