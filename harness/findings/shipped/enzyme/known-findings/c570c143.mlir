// tilefuzz repro, format 1
// signature: compiler-crash in
// signature: enzyme-hlo/factor_scalars_in_dot_general: Segmentation
// signature: fault
// target: enzyme
// build: enzyme-ad 0.0.16
// options: profile=ttnn-0.81
// arg0: 0.0
// arg1: 0.0
module {
  func.func public @main(%arg0: tensor<1x1x1xbf16>, %arg1: tensor<1x1x1xbf16>) -> tensor<1x1x1xf32> {
    %0 = "stablehlo.constant"() {value = dense<1.767578e-01> : tensor<1x1x1xbf16>} : () -> tensor<1x1x1xbf16>
    %1 = "stablehlo.multiply"(%arg1, %0) : (tensor<1x1x1xbf16>, tensor<1x1x1xbf16>) -> tensor<1x1x1xbf16>
    %2 = "stablehlo.dot_general"(%arg0, %1) {dot_dimension_numbers = #stablehlo.dot<lhs_batching_dimensions = [0], rhs_batching_dimensions = [0], lhs_contracting_dimensions = [2], rhs_contracting_dimensions = [1]>} : (tensor<1x1x1xbf16>, tensor<1x1x1xbf16>) -> tensor<1x1x1xf32>
    return %2 : tensor<1x1x1xf32>
  }
}
