// tilefuzz repro, format 1
// signature: verifier-error in ttnn-decompose-layouts:
// signature: 'ttnn.capture_or_execute_trace' op All output tensors of
// signature: trace function must be on device.%N =
// signature: "ttnn.from_device"(%arg0)
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81 flag.enable_trace=true
// arg0: 0
module {
  func.func @main(%arg0: tensor<1xui8>) -> tensor<1xui8> {
    return %arg0 : tensor<1xui8>
  }
}
