// tilefuzz repro, format 1
// signature: wrong-values in stablehlo-to-ttir/import-top-k
// target: builtin
// options: profile=ttnn-0.81
// arg0: 1397940312 -383 -12238 -744321 3647552 65828 12138978 -275723
// arg0: -46914363 3 1 -1 1403 63178339 2 -23717939 3822005 3734369
// arg0: -8214904 0 15456212 -32 -2 -9797 2346617 5 1359445 -111863
// arg0: -267856 162 27247842 -8019663 -808940 -9971040 34982 47067 2963
// arg0: -3311232 442423517 -96 1969756 0 282378494 -20886892 -91132
// arg0: -24724864 181413731 17819 88820746 -15699326 9050422 1 977 913
// arg0: 68754481 3 0 -706500 -18143063 0 124328 -20 -1249585963 0
// arg1: -994428503*4
module {
  func.func public @main(%arg0: tensor<1x2x32xi32>, %arg1: tensor<2x2x1xi32>) -> tensor<2x2xi32> {
    %0:2 = "chlo.top_k"(%arg0) {k = 2 : i64} : (tensor<1x2x32xi32>) -> (tensor<1x2x2xi32>, tensor<1x2x2xi32>)
    %1 = "stablehlo.dot_general"(%arg1, %0#1) {dot_dimension_numbers = #stablehlo.dot<lhs_batching_dimensions = [0, 1], rhs_batching_dimensions = [1, 2], lhs_contracting_dimensions = [2], rhs_contracting_dimensions = [0]>} : (tensor<2x2x1xi32>, tensor<1x2x2xi32>) -> tensor<2x2xi32>
    return %1 : tensor<2x2xi32>
  }
}
