module {
  func.func @main(%arg0: tensor<288x96xf32> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg1: tensor<192x384xf32> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg2: tensor<2x56x56x96xf32> {ttcore.argument_type = #ttcore.argument_type<input>}) -> (tensor<128x49x288xf32>, tensor<2x28x28x192xf32>) {
    %cst = stablehlo.constant dense<1.000000e+00> : tensor<128x49x288xf32>
    %cst_0 = stablehlo.constant dense<3.000000e+00> : tensor<128x49x288xf32>
    %cst_1 = stablehlo.constant dense<5.000000e-01> : tensor<128x49x288xf32>
    %cst_2 = stablehlo.constant dense<0.636619746> : tensor<128x49x288xf32>
    %cst_3 = stablehlo.constant dense<4.471500e-02> : tensor<128x49x288xf32>
    %0 = stablehlo.slice %arg2 [0:2, 3:56, 0:56, 0:96] : (tensor<2x56x56x96xf32>) -> tensor<2x53x56x96xf32>
    %1 = stablehlo.slice %arg2 [0:2, 0:3, 0:56, 0:96] : (tensor<2x56x56x96xf32>) -> tensor<2x3x56x96xf32>
    %2 = stablehlo.concatenate %0, %1, dim = 1 : (tensor<2x53x56x96xf32>, tensor<2x3x56x96xf32>) -> tensor<2x56x56x96xf32>
    %3 = stablehlo.slice %2 [0:2, 0:56, 3:56, 0:96] : (tensor<2x56x56x96xf32>) -> tensor<2x56x53x96xf32>
    %4 = stablehlo.slice %2 [0:2, 0:56, 0:3, 0:96] : (tensor<2x56x56x96xf32>) -> tensor<2x56x3x96xf32>
    %5 = stablehlo.concatenate %3, %4, dim = 2 : (tensor<2x56x53x96xf32>, tensor<2x56x3x96xf32>) -> tensor<2x56x56x96xf32>
    %6 = stablehlo.reshape %5 : (tensor<2x56x56x96xf32>) -> tensor<2x8x7x8x7x96xf32>
    %7 = stablehlo.transpose %6, dims = [0, 1, 3, 2, 4, 5] : (tensor<2x8x7x8x7x96xf32>) -> tensor<2x8x8x7x7x96xf32>
    %8 = stablehlo.reshape %7 : (tensor<2x8x8x7x7x96xf32>) -> tensor<128x49x96xf32>
    %9 = stablehlo.slice %arg2 [0:2, 0:56:2, 0:56, 0:96] : (tensor<2x56x56x96xf32>) -> tensor<2x28x56x96xf32>
    %10 = stablehlo.slice %9 [0:2, 0:28, 0:56:2, 0:96] : (tensor<2x28x56x96xf32>) -> tensor<2x28x28x96xf32>
    %11 = stablehlo.slice %arg2 [0:2, 1:56:2, 0:56, 0:96] : (tensor<2x56x56x96xf32>) -> tensor<2x28x56x96xf32>
    %12 = stablehlo.slice %11 [0:2, 0:28, 0:56:2, 0:96] : (tensor<2x28x56x96xf32>) -> tensor<2x28x28x96xf32>
    %13 = stablehlo.slice %9 [0:2, 0:28, 1:56:2, 0:96] : (tensor<2x28x56x96xf32>) -> tensor<2x28x28x96xf32>
    %14 = stablehlo.slice %11 [0:2, 0:28, 1:56:2, 0:96] : (tensor<2x28x56x96xf32>) -> tensor<2x28x28x96xf32>
    %15 = stablehlo.transpose %arg0, dims = [1, 0] : (tensor<288x96xf32>) -> tensor<96x288xf32>
    %16 = stablehlo.reshape %8 : (tensor<128x49x96xf32>) -> tensor<6272x96xf32>
    %17 = stablehlo.dot_general %16, %15, contracting_dims = [1] x [0] : (tensor<6272x96xf32>, tensor<96x288xf32>) -> tensor<6272x288xf32>
    %18 = stablehlo.reshape %17 : (tensor<6272x288xf32>) -> tensor<128x49x288xf32>
    %19 = stablehlo.multiply %18, %cst_1 : tensor<128x49x288xf32>
    %20 = stablehlo.sqrt %cst_2 : tensor<128x49x288xf32>
    %21 = stablehlo.power %18, %cst_0 : tensor<128x49x288xf32>
    %22 = stablehlo.multiply %cst_3, %21 : tensor<128x49x288xf32>
    %23 = stablehlo.add %18, %22 : tensor<128x49x288xf32>
    %24 = stablehlo.multiply %20, %23 : tensor<128x49x288xf32>
    %25 = stablehlo.tanh %24 : tensor<128x49x288xf32>
    %26 = stablehlo.add %25, %cst : tensor<128x49x288xf32>
    %27 = stablehlo.multiply %26, %19 : tensor<128x49x288xf32>
    %28 = stablehlo.concatenate %10, %12, %13, %14, dim = 3 : (tensor<2x28x28x96xf32>, tensor<2x28x28x96xf32>, tensor<2x28x28x96xf32>, tensor<2x28x28x96xf32>) -> tensor<2x28x28x384xf32>
    %29 = stablehlo.transpose %arg1, dims = [1, 0] : (tensor<192x384xf32>) -> tensor<384x192xf32>
    %30 = stablehlo.reshape %28 : (tensor<2x28x28x384xf32>) -> tensor<1568x384xf32>
    %31 = stablehlo.dot_general %30, %29, contracting_dims = [1] x [0] : (tensor<1568x384xf32>, tensor<384x192xf32>) -> tensor<1568x192xf32>
    %32 = stablehlo.reshape %31 : (tensor<1568x192xf32>) -> tensor<2x28x28x192xf32>
    return %27, %32 : tensor<128x49x288xf32>, tensor<2x28x28x192xf32>
  }
}
