// tilefuzz repro, format 1
// signature: out-of-memory in apply-workarounds: l1-scratch
// target: builtin
// options: profile=ttnn-0.81 memory_policy=l1 l1_bytes=32768
module {
  func.func @main() -> tensor<32768xf32> {
    %0 = "ttir.rand"() <{high = -7.875000e+00 : f32, low = -8.000000e+00 : f32, seed = 9 : ui32, size = [32768 : i32]}> : () -> tensor<32768xbf16>
    %1 = "ttir.typecast"(%0) <{conservative_folding = false}> : (tensor<32768xbf16>) -> tensor<32768xf32>
    return %1 : tensor<32768xf32>
  }
}
