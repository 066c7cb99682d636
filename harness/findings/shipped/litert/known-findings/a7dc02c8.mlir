// tilefuzz repro, format 1
// signature: verifier-error in tfl-optimize: 'tfl.transpose' op expect
// signature: output type TYPE, got TYPE
// target: litert
// build: litert-converter 0.5.0, ai-edge-litert 2.4.1
// options: profile=ttnn-0.81
// arg0: 0.0*4
module {
  func.func public @main(%arg0: tensor<1x2x2xf32>) -> tensor<2x2x2xf32> {
    %0 = "stablehlo.transpose"(%arg0) {permutation = array<i64: 0, 2, 1>} : (tensor<1x2x2xf32>) -> tensor<1x2x2xf32>
    %1 = "stablehlo.constant"() {value = dense<0.000000e+00> : tensor<2x2x2xf32>} : () -> tensor<2x2x2xf32>
    %2 = "stablehlo.broadcast_in_dim"(%0) {broadcast_dimensions = array<i64: 0, 1, 2>} : (tensor<1x2x2xf32>) -> tensor<2x2x2xf32>
    %3 = "stablehlo.constant"() {value = dense<0x7F800000> : tensor<2x2x2xf32>} : () -> tensor<2x2x2xf32>
    %4 = "stablehlo.clamp"(%2, %1, %3) : (tensor<2x2x2xf32>, tensor<2x2x2xf32>, tensor<2x2x2xf32>) -> tensor<2x2x2xf32>
    return %4 : tensor<2x2x2xf32>
  }
}
