// tilefuzz repro, format 1
// signature: verifier-error in convert-stablehlo-to-ttir: 'ttir.gather'
// signature: op Index tensor must have an integer type, got 'bf16'
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 0*2
module {
  func.func public @main(%arg0: tensor<2xi32>) -> tensor<2xbf16> {
    %0 = "stablehlo.iota"() {iota_dimension = 0 : i64} : () -> tensor<2xbf16>
    %1:3 = "stablehlo.sort"(%arg0, %0, %0) ({
    ^bb0(%in2: tensor<i32>, %in3: tensor<i32>, %in4: tensor<bf16>, %in5: tensor<bf16>, %in6: tensor<bf16>, %in7: tensor<bf16>):
      %8 = "stablehlo.compare"(%in3, %in2) {comparison_direction = #stablehlo<comparison_direction GT>} : (tensor<i32>, tensor<i32>) -> tensor<i1>
      stablehlo.return %8 : tensor<i1>
    }) {dimension = 0 : i64, is_stable = true} : (tensor<2xi32>, tensor<2xbf16>, tensor<2xbf16>) -> (tensor<2xi32>, tensor<2xbf16>, tensor<2xbf16>)
    return %1#1 : tensor<2xbf16>
  }
}
