// tilefuzz repro, format 1
// signature: verifier-error in enzyme-hlo/slice_dot_general: inferred
// signature: shape 'N' is incompatible with return type of operation
// signature: TYPE
// target: enzyme
// build: enzyme-ad 0.0.16
// options: profile=ttnn-0.81
// arg0: 0.0*3
// arg1: 0.0
module {
  func.func public @main(%arg0: tensor<1x3x1xf32>, %arg1: tensor<1x1x1xf32>) -> tensor<1x2x1xbf16> {
    %0 = "stablehlo.dot_general"(%arg0, %arg1) {dot_dimension_numbers = #stablehlo.dot<lhs_batching_dimensions = [0], rhs_batching_dimensions = [0], lhs_contracting_dimensions = [2], rhs_contracting_dimensions = [1]>} : (tensor<1x3x1xf32>, tensor<1x1x1xf32>) -> tensor<1x3x1xf32>
    %1 = "stablehlo.convert"(%0) : (tensor<1x3x1xf32>) -> tensor<1x3x1xbf16>
    %2 = "stablehlo.slice"(%1) {limit_indices = array<i64: 1, 3, 1>, start_indices = array<i64: 0, 0, 0>, strides = array<i64: 1, 2, 1>} : (tensor<1x3x1xbf16>) -> tensor<1x2x1xbf16>
    return %2 : tensor<1x2x1xbf16>
  }
}
