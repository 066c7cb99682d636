// tilefuzz repro, format 1
// signature: wrong-values in stablehlo-to-ttir/window-to-slices
// target: builtin
// options: profile=ttnn-0.81
// arg0: -0.15429688 -0.375 -1.4296875 0.66796875
// arg1: 0*4
module {
  func.func public @main(%arg0: tensor<2x2xbf16>, %arg1: tensor<2x2xi32>) -> tensor<1x1xbf16> {
    %0 = "stablehlo.constant"() {value = dense<0.000000e+00> : tensor<bf16>} : () -> tensor<bf16>
    %1 = "stablehlo.constant"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
    %2:2 = "stablehlo.reduce_window"(%arg0, %arg1, %0, %1) ({
    ^bb0(%in3: tensor<bf16>, %in4: tensor<i32>, %in5: tensor<bf16>, %in6: tensor<i32>):
      %7 = "stablehlo.add"(%in3, %in5) : (tensor<bf16>, tensor<bf16>) -> tensor<bf16>
      %8 = "stablehlo.xor"(%in4, %in6) : (tensor<i32>, tensor<i32>) -> tensor<i32>
      stablehlo.return %7, %8 : tensor<bf16>, tensor<i32>
    }) {base_dilations = array<i64: 1, 1>, padding = dense<[[0, 0], [0, 0]]> : tensor<2x2xi64>, window_dilations = array<i64: 1, 1>, window_dimensions = array<i64: 2, 2>, window_strides = array<i64: 1, 1>} : (tensor<2x2xbf16>, tensor<2x2xi32>, tensor<bf16>, tensor<i32>) -> (tensor<1x1xbf16>, tensor<1x1xi32>)
    return %2#0 : tensor<1x1xbf16>
  }
}
