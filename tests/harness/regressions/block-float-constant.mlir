// tilefuzz repro, format 1
// signature: device-rejects in apply-workarounds: block-float-rows
// target: builtin
// options: profile=ttnn-0.81
module {
  func.func @main() -> tensor<2xbfp_bf8> {
    %0 = "ttir.constant"() <{value = dense<[-1.000000e+00, 0.000000e+00]> : tensor<2xf32>}> : () -> tensor<2xf32>
    %1 = "ttir.permute"(%0) <{permutation = array<i64: 0>}> : (tensor<2xf32>) -> tensor<2xbfp_bf8>
    return %1 : tensor<2xbfp_bf8>
  }
}
