// tilefuzz repro, format 1
// signature: compiler-crash in SimplifyArithPass: Segmentation fault
// signature: [stablehlo convert+or i32 i64]
// target: xla
// build: jaxlib 0.10.2
// options: profile=ttnn-0.81
// arg0: 0*2
// arg1: 0*2
module {
  func.func public @main(%arg0: tensor<2xi64>, %arg1: tensor<2xi32>) -> tensor<2xi32> {
    %0 = "stablehlo.convert"(%arg0) : (tensor<2xi64>) -> tensor<2xi32>
    %1 = "stablehlo.or"(%0, %arg1) : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
    return %1 : tensor<2xi32>
  }
}
