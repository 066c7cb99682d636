// tilefuzz repro, format 1
// signature: compiler-crash in iree-hal-serialize-target-executables:
// signature: Segmentation fault [stablehlo convert bf16 i64]
// target: iree
// build: iree-base-compiler 3.14.0
// options: profile=ttnn-0.81
// arg0: 0*3
module {
  func.func public @main(%arg0: tensor<3xi64>) -> tensor<3xbf16> {
    %0 = "stablehlo.convert"(%arg0) : (tensor<3xi64>) -> tensor<3xbf16>
    return %0 : tensor<3xbf16>
  }
}
