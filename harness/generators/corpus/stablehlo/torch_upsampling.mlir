module {
  func.func @main(%arg0: tensor<320x1x1xf32> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg1: tensor<320x1x1xf32> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg2: tensor<320x96x4x4xf32> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg3: tensor<2x320x28x28xf32> {ttcore.argument_type = #ttcore.argument_type<input>}) -> (tensor<2x24x112x112xf32>, tensor<2x320x29x29xf32>) {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %cst_0 = stablehlo.constant dense<0.000000e+00> : tensor<f64>
    %cst_1 = arith.constant dense<7840> : tensor<1xi64>
    %cst_2 = arith.constant dense<1.000000e-05> : tensor<1xf64>
    %cst_3 = arith.constant dense<2.000000e-01> : tensor<1xf64>
    %cst_4 = arith.constant dense<0.000000e+00> : tensor<1xf64>
    %0 = stablehlo.reshape %arg3 : (tensor<2x320x28x28xf32>) -> tensor<2x32x10x784xf32>
    %1 = stablehlo.convert %0 : (tensor<2x32x10x784xf32>) -> tensor<2x32x10x784xf64>
    %2 = stablehlo.reduce(%1 init: %cst_0) applies stablehlo.add across dimensions = [2, 3] : (tensor<2x32x10x784xf64>, tensor<f64>) -> tensor<2x32xf64>
    %3 = stablehlo.reshape %2 : (tensor<2x32xf64>) -> tensor<2x32x1x1xf64>
    %4 = stablehlo.convert %cst_1 : (tensor<1xi64>) -> tensor<1xf64>
    %5 = stablehlo.reshape %4 : (tensor<1xf64>) -> tensor<f64>
    %6 = stablehlo.broadcast_in_dim %5, dims = [] : (tensor<f64>) -> tensor<2x32x1x1xf64>
    %7 = stablehlo.divide %3, %6 : tensor<2x32x1x1xf64>
    %8 = stablehlo.broadcast_in_dim %7, dims = [0, 1, 2, 3] : (tensor<2x32x1x1xf64>) -> tensor<2x32x10x784xf64>
    %9 = stablehlo.subtract %1, %8 : tensor<2x32x10x784xf64>
    %10 = stablehlo.multiply %9, %9 : tensor<2x32x10x784xf64>
    %11 = stablehlo.reduce(%10 init: %cst_0) applies stablehlo.add across dimensions = [2, 3] : (tensor<2x32x10x784xf64>, tensor<f64>) -> tensor<2x32xf64>
    %12 = stablehlo.reshape %11 : (tensor<2x32xf64>) -> tensor<2x32x1x1xf64>
    %13 = stablehlo.divide %12, %6 : tensor<2x32x1x1xf64>
    %14 = stablehlo.convert %13 : (tensor<2x32x1x1xf64>) -> tensor<2x32x1x1xf32>
    %15 = stablehlo.reduce(%0 init: %cst) applies stablehlo.add across dimensions = [2, 3] : (tensor<2x32x10x784xf32>, tensor<f32>) -> tensor<2x32xf32>
    %16 = stablehlo.reshape %15 : (tensor<2x32xf32>) -> tensor<2x32x1x1xf32>
    %17 = stablehlo.convert %cst_1 : (tensor<1xi64>) -> tensor<1xf32>
    %18 = stablehlo.reshape %17 : (tensor<1xf32>) -> tensor<f32>
    %19 = stablehlo.broadcast_in_dim %18, dims = [] : (tensor<f32>) -> tensor<2x32x1x1xf32>
    %20 = stablehlo.divide %16, %19 : tensor<2x32x1x1xf32>
    %21 = stablehlo.convert %cst_2 : (tensor<1xf64>) -> tensor<1xf32>
    %22 = stablehlo.reshape %21 : (tensor<1xf32>) -> tensor<f32>
    %23 = stablehlo.broadcast_in_dim %22, dims = [] : (tensor<f32>) -> tensor<2x32x1x1xf32>
    %24 = stablehlo.add %14, %23 : tensor<2x32x1x1xf32>
    %25 = stablehlo.rsqrt %24 : tensor<2x32x1x1xf32>
    %26 = stablehlo.broadcast_in_dim %20, dims = [0, 1, 2, 3] : (tensor<2x32x1x1xf32>) -> tensor<2x32x10x784xf32>
    %27 = stablehlo.subtract %0, %26 : tensor<2x32x10x784xf32>
    %28 = stablehlo.broadcast_in_dim %25, dims = [0, 1, 2, 3] : (tensor<2x32x1x1xf32>) -> tensor<2x32x10x784xf32>
    %29 = stablehlo.multiply %27, %28 : tensor<2x32x10x784xf32>
    %30 = stablehlo.reshape %29 : (tensor<2x32x10x784xf32>) -> tensor<2x320x28x28xf32>
    %31 = stablehlo.broadcast_in_dim %arg0, dims = [1, 2, 3] : (tensor<320x1x1xf32>) -> tensor<2x320x28x28xf32>
    %32 = stablehlo.multiply %30, %31 : tensor<2x320x28x28xf32>
    %33 = stablehlo.broadcast_in_dim %arg1, dims = [1, 2, 3] : (tensor<320x1x1xf32>) -> tensor<2x320x28x28xf32>
    %34 = stablehlo.add %32, %33 : tensor<2x320x28x28xf32>
    %35 = stablehlo.logistic %34 : tensor<2x320x28x28xf32>
    %36 = stablehlo.multiply %34, %35 : tensor<2x320x28x28xf32>
    %37 = stablehlo.transpose %arg2, dims = [2, 3, 1, 0] : (tensor<320x96x4x4xf32>) -> tensor<4x4x96x320xf32>
    %38 = stablehlo.reverse %37, dims = [0, 1] : tensor<4x4x96x320xf32>
    %39 = stablehlo.convolution(%36, %38) dim_numbers = [b, f, 0, 1]x[0, 1, o, i]->[b, f, 0, 1], window = {stride = [1, 1], pad = [[2, 2], [2, 2]], lhs_dilate = [2, 2], rhs_dilate = [1, 1]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<2x320x28x28xf32>, tensor<4x4x96x320xf32>) -> tensor<2x96x56x56xf32>
    %40 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<2x96x56x56xf32>
    %41 = stablehlo.maximum %39, %40 : tensor<2x96x56x56xf32>
    %42 = stablehlo.minimum %39, %40 : tensor<2x96x56x56xf32>
    %43 = stablehlo.convert %cst_3 : (tensor<1xf64>) -> tensor<1xf32>
    %44 = stablehlo.reshape %43 : (tensor<1xf32>) -> tensor<f32>
    %45 = stablehlo.broadcast_in_dim %44, dims = [] : (tensor<f32>) -> tensor<2x96x56x56xf32>
    %46 = stablehlo.multiply %42, %45 : tensor<2x96x56x56xf32>
    %47 = stablehlo.add %41, %46 : tensor<2x96x56x56xf32>
    %48 = stablehlo.reshape %47 : (tensor<2x96x56x56xf32>) -> tensor<2x24x2x2x56x56xf32>
    %49 = stablehlo.transpose %48, dims = [0, 1, 4, 2, 5, 3] : (tensor<2x24x2x2x56x56xf32>) -> tensor<2x24x56x2x56x2xf32>
    %50 = stablehlo.reshape %49 : (tensor<2x24x56x2x56x2xf32>) -> tensor<2x24x112x112xf32>
    %51 = stablehlo.convert %cst_4 : (tensor<1xf64>) -> tensor<1xf32>
    %52 = stablehlo.reshape %51 : (tensor<1xf32>) -> tensor<f32>
    %53 = stablehlo.pad %36, %52, low = [0, 0, 0, 0], high = [0, 0, 1, 1], interior = [0, 0, 0, 0] : (tensor<2x320x28x28xf32>, tensor<f32>) -> tensor<2x320x29x29xf32>
    return %50, %53 : tensor<2x24x112x112xf32>, tensor<2x320x29x29xf32>
  }
}
