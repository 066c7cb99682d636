// tilefuzz repro, format 1
// signature: device-rejects in ttnn-trace-hoist-transform: f16-copy
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81 flag.enable_trace=true
// arg0: 0.0
module {
  func.func public @main(%arg0: tensor<1xf32>) -> tensor<1xf16> {
    %0 = "stablehlo.convert"(%arg0) : (tensor<1xf32>) -> tensor<1xf16>
    return %0 : tensor<1xf16>
  }
}
