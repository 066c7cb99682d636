// tilefuzz repro, format 1
// signature: verifier-error in
// signature: iree-llvmcpu-check-ir-before-llvm-conversion: 'func.func'
// signature: op exceeded stack allocation limit of N bytes for
// signature: function. Got N bytes
// target: iree
// build: iree-base-compiler 3.14.0
// options: profile=ttnn-0.81
// arg0: 0.0*8194
// arg1: 0*2
// arg2: 0.0*4097
module {
  func.func public @main(%arg0: tensor<2x4097xbf16>, %arg1: tensor<2x1xi32>, %arg2: tensor<1x4097xf32>) -> tensor<1x4097xf32> {
    %0 = "stablehlo.convert"(%arg0) : (tensor<2x4097xbf16>) -> tensor<2x4097xf32>
    %1 = "stablehlo.scatter"(%arg2, %arg1, %0) ({
    ^bb0(%in2: tensor<f32>, %in3: tensor<f32>):
      %4 = "stablehlo.add"(%in2, %in3) : (tensor<f32>, tensor<f32>) -> tensor<f32>
      stablehlo.return %4 : tensor<f32>
    }) {indices_are_sorted = false, scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>, unique_indices = false} : (tensor<1x4097xf32>, tensor<2x1xi32>, tensor<2x4097xf32>) -> tensor<1x4097xf32>
    return %1 : tensor<1x4097xf32>
  }
}
