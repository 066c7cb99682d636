// tilefuzz repro, format 1
// signature: wrong-values in while-loop-trip-count-annotator [stablehlo
// signature: while i32]
// target: xla
// build: jaxlib 0.10.2
// options: profile=ttnn-0.81
// arg0: 1.0*2
// arg1: 1.0*2
module {
  func.func public @main(%arg0: tensor<2x1xf32>, %arg1: tensor<2x1xf32>) -> tensor<2x1xf32> {
    %0 = "stablehlo.constant"() {value = dense<-2147483578> : tensor<i32>} : () -> tensor<i32>
    %1 = "stablehlo.constant"() {value = dense<-2147483648> : tensor<i32>} : () -> tensor<i32>
    %2:3 = "stablehlo.while"(%arg0, %arg1, %1) ({
    ^bb0(%in3: tensor<2x1xf32>, %in4: tensor<2x1xf32>, %in5: tensor<i32>):
      %6 = "stablehlo.compare"(%in5, %0) {comparison_direction = #stablehlo<comparison_direction LT>} : (tensor<i32>, tensor<i32>) -> tensor<i1>
      stablehlo.return %6 : tensor<i1>
    }, {
    ^bb0(%in7: tensor<2x1xf32>, %in8: tensor<2x1xf32>, %in9: tensor<i32>):
      %10 = "stablehlo.multiply"(%in7, %in8) : (tensor<2x1xf32>, tensor<2x1xf32>) -> tensor<2x1xf32>
      %11 = "stablehlo.add"(%10, %10) : (tensor<2x1xf32>, tensor<2x1xf32>) -> tensor<2x1xf32>
      %12 = "stablehlo.iota"() {iota_dimension = 0 : i64} : () -> tensor<2x1xi32>
      %13:2 = "stablehlo.sort"(%in8, %12) ({
      ^bb0(%in14: tensor<f32>, %in15: tensor<f32>, %in16: tensor<i32>, %in17: tensor<i32>):
        %18 = "stablehlo.compare"(%in14, %in15) {comparison_direction = #stablehlo<comparison_direction LT>} : (tensor<f32>, tensor<f32>) -> tensor<i1>
        %19 = "stablehlo.compare"(%in16, %in17) {comparison_direction = #stablehlo<comparison_direction LT>} : (tensor<i32>, tensor<i32>) -> tensor<i1>
        %20 = "stablehlo.compare"(%in16, %in17) {comparison_direction = #stablehlo<comparison_direction EQ>} : (tensor<i32>, tensor<i32>) -> tensor<i1>
        %21 = "stablehlo.and"(%20, %18) : (tensor<i1>, tensor<i1>) -> tensor<i1>
        %22 = "stablehlo.or"(%19, %21) : (tensor<i1>, tensor<i1>) -> tensor<i1>
        stablehlo.return %22 : tensor<i1>
      }) {dimension = 0 : i64, is_stable = false} : (tensor<2x1xf32>, tensor<2x1xi32>) -> (tensor<2x1xf32>, tensor<2x1xi32>)
      %23 = "stablehlo.convert"(%13#1) : (tensor<2x1xi32>) -> tensor<2x1xf32>
      %24 = "stablehlo.constant"() {value = dense<3> : tensor<i32>} : () -> tensor<i32>
      %25 = "stablehlo.add"(%in9, %24) : (tensor<i32>, tensor<i32>) -> tensor<i32>
      stablehlo.return %11, %23, %25 : tensor<2x1xf32>, tensor<2x1xf32>, tensor<i32>
    }) : (tensor<2x1xf32>, tensor<2x1xf32>, tensor<i32>) -> (tensor<2x1xf32>, tensor<2x1xf32>, tensor<i32>)
    return %2#0 : tensor<2x1xf32>
  }
}
