// tilefuzz repro, format 1
// signature: compiler-crash in
// signature: StablehloTargetIndependentOptimizationPass: Segmentation
// signature: fault [stablehlo constant+convert complex<f64>]
// target: xla
// build: jaxlib 0.10.2
// options: profile=ttnn-0.81
module {
  func.func public @main() -> tensor<1xf32> {
    %0 = "stablehlo.constant"() {value = dense<(1.250000e+00,3.500000e+00)> : tensor<1xcomplex<f64>>} : () -> tensor<1xcomplex<f64>>
    %1 = "stablehlo.convert"(%0) : (tensor<1xcomplex<f64>>) -> tensor<1xf32>
    return %1 : tensor<1xf32>
  }
}
