// tilefuzz repro, format 1
// signature: verifier-error in ttnn-operation-validation-and-fallback:
// signature: TT_FATAL in dataflow_buffer: Statically allocated dataflow
// signature: buffers on core range [N-N - N-N] grow to N B which is
// signature: beyond
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81 optimization_level=1
// arg0: 0.0*4096
// arg1: 0.0*4096
// arg2: 0
module {
  func.func public @main(%arg0: tensor<1x1x1x4096xf32>, %arg1: tensor<1x1x1x4096xf32>, %arg2: tensor<1xi32>) -> tensor<1x1x1x4096xf32> {
    %0 = "stablehlo.custom_call"(%arg0, %arg1, %arg2) {api_version = 0 : i32, call_target_name = "tt.update_cache", has_side_effect = false, mhlo.frontend_attributes = {batch_offset = "0"}, output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [], operand_index = 0, operand_tuple_indices = []>]} : (tensor<1x1x1x4096xf32>, tensor<1x1x1x4096xf32>, tensor<1xi32>) -> tensor<1x1x1x4096xf32>
    return %0 : tensor<1x1x1x4096xf32>
  }
}
