// tilefuzz repro, format 1
// signature: wrong-values in float-normalization-s4 [stablehlo popcnt
// signature: i4]
// target: xla
// build: jaxlib 0.10.2
// options: profile=ttnn-0.81
// arg0: -8
module {
  func.func public @main(%arg0: tensor<1xi4>) -> tensor<1xi4> {
    %0 = "stablehlo.popcnt"(%arg0) : (tensor<1xi4>) -> tensor<1xi4>
    return %0 : tensor<1xi4>
  }
}
