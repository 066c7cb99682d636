// tilefuzz repro, format 1
// signature: wrong-values in ttir-to-ttnn [arange+silu bf16]
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
module {
  func.func @main() -> tensor<2xbf16> {
    %0 = "ttir.arange"() <{arange_dimension = 0 : i64, end = -1 : si64, start = -3 : si64, step = 1 : si64}> : () -> tensor<2xbf16>
    %1 = "ttir.silu"(%0) : (tensor<2xbf16>) -> tensor<2xbf16>
    return %1 : tensor<2xbf16>
  }
}
