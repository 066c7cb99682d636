// tilefuzz repro, format 1
// signature: wrong-values in compiler [div f16]
// target: xla
// build: jaxlib 0.10.2
// options: profile=ttnn-0.81
// arg0: 3.0*2
module {
  func.func @main(%arg0: tensor<2xf16>) -> tensor<2xf16> {
    %0 = "ttir.constant"() <{value = dense<[-7.724609e-01, -7.592773e-01]> : tensor<2xf16>}> : () -> tensor<2xf16>
    %1 = "ttir.div"(%arg0, %0) : (tensor<2xf16>, tensor<2xf16>) -> tensor<2xf16>
    return %1 : tensor<2xf16>
  }
}
