// tilefuzz repro, format 1
// signature: compiler-crash in enzyme-hlo/slice_dot_general: Aborted:
// signature: LLVM ERROR: Incompatible index and shape found while
// signature: flattening index
// target: enzyme
// build: enzyme-ad 0.0.16
// options: profile=ttnn-0.81
// arg0: 0.0*4
// arg1: 0.0*2
module {
  func.func public @main(%arg0: tensor<2x2xf32>, %arg1: tensor<2xf32>) -> tensor<1xbf16> {
    %0 = "stablehlo.dot_general"(%arg0, %arg1) {dot_dimension_numbers = #stablehlo.dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [0]>} : (tensor<2x2xf32>, tensor<2xf32>) -> tensor<2xf32>
    %1 = "stablehlo.convert"(%0) : (tensor<2xf32>) -> tensor<2xbf16>
    %2 = "stablehlo.slice"(%1) {limit_indices = array<i64: 1>, start_indices = array<i64: 0>, strides = array<i64: 2>} : (tensor<2xbf16>) -> tensor<1xbf16>
    return %2 : tensor<1xbf16>
  }
}
