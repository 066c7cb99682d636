// tilefuzz repro, format 1
// signature: verifier-error in ttnn-kv-cache-dtype-conversion:
// signature: 'ttcore.load_cached' op Operand type mismatch at index N
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81 flag.experimental-kv-cache-dtype=bfp_bf4
// arg0: 0.0*1024
// arg1: 0.0*1024
// arg2: 0
// arg3: 0
module {
  func.func public @main(%arg0: tensor<1x1x32x32xbf16> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg1: tensor<1x1x32x32xbf16>, %arg2: tensor<1x1xi32>, %arg3: tensor<1xi32>) -> (tensor<1x1x32x32xbf16>, tensor<1x1x32x32xf32>) {
    %0 = "stablehlo.custom_call"(%arg0, %arg1, %arg2, %arg3) {api_version = 0 : i32, call_target_name = "tt.paged_fill_cache", has_side_effect = false, mhlo.frontend_attributes = {has_batch_idx_tensor = "True"}, output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [], operand_index = 0, operand_tuple_indices = []>]} : (tensor<1x1x32x32xbf16>, tensor<1x1x32x32xbf16>, tensor<1x1xi32>, tensor<1xi32>) -> tensor<1x1x32x32xbf16>
    %1 = "stablehlo.convert"(%arg0) : (tensor<1x1x32x32xbf16>) -> tensor<1x1x32x32xf32>
    return %0, %1 : tensor<1x1x32x32xbf16>, tensor<1x1x32x32xf32>
  }
}
