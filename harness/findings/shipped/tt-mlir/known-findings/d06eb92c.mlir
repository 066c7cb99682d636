// tilefuzz repro, format 1
// signature: wrong-values in convert-stablehlo-to-ttir [stablehlo
// signature: reduce-variadic i64]
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 0*2
module {
  func.func public @main(%arg0: tensor<2xi64>) -> tensor<f32> {
    %0 = "stablehlo.constant"() {value = dense<-9223372036854775808> : tensor<i64>} : () -> tensor<i64>
    %1 = "stablehlo.constant"() {value = dense<0.000000e+00> : tensor<f32>} : () -> tensor<f32>
    %2 = "stablehlo.iota"() {iota_dimension = 0 : i64} : () -> tensor<2xf32>
    %3:2 = "stablehlo.reduce"(%arg0, %2, %0, %1) ({
    ^bb0(%in4: tensor<i64>, %in5: tensor<f32>, %in6: tensor<i64>, %in7: tensor<f32>):
      %8 = "stablehlo.compare"(%in4, %in6) {comparison_direction = #stablehlo<comparison_direction GT>} : (tensor<i64>, tensor<i64>) -> tensor<i1>
      %9 = "stablehlo.compare"(%in4, %in4) {comparison_direction = #stablehlo<comparison_direction NE>} : (tensor<i64>, tensor<i64>) -> tensor<i1>
      %10 = "stablehlo.or"(%8, %9) : (tensor<i1>, tensor<i1>) -> tensor<i1>
      %11 = "stablehlo.compare"(%in4, %in6) {comparison_direction = #stablehlo<comparison_direction EQ>} : (tensor<i64>, tensor<i64>) -> tensor<i1>
      %12 = "stablehlo.compare"(%in5, %in7) {comparison_direction = #stablehlo<comparison_direction GT>} : (tensor<f32>, tensor<f32>) -> tensor<i1>
      %13 = "stablehlo.and"(%11, %12) : (tensor<i1>, tensor<i1>) -> tensor<i1>
      %14 = "stablehlo.or"(%10, %13) : (tensor<i1>, tensor<i1>) -> tensor<i1>
      %15 = "stablehlo.select"(%10, %in4, %in6) : (tensor<i1>, tensor<i64>, tensor<i64>) -> tensor<i64>
      %16 = "stablehlo.select"(%14, %in5, %in7) : (tensor<i1>, tensor<f32>, tensor<f32>) -> tensor<f32>
      stablehlo.return %15, %16 : tensor<i64>, tensor<f32>
    }) {dimensions = array<i64: 0>} : (tensor<2xi64>, tensor<2xf32>, tensor<i64>, tensor<f32>) -> (tensor<i64>, tensor<f32>)
    return %3#1 : tensor<f32>
  }
}
