module @jit_apply attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func public @main(%arg0: tensor<201x80xf32> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg1: tensor<3x80x384xf32> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg2: tensor<3x384x384xf32> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg3: tensor<1500x384xf32> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg4: tensor<1x3000x201xf32> {ttcore.argument_type = #ttcore.argument_type<input>}) -> (tensor<1x1500x384xf32>) {
    %0 = stablehlo.dot_general %arg4, %arg0, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<1x3000x201xf32>, tensor<201x80xf32>) -> tensor<1x3000x80xf32>
    %cst = stablehlo.constant dense<1.000000e-10> : tensor<f32>
    %1 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<1x3000x80xf32>
    %2 = stablehlo.maximum %0, %1 : tensor<1x3000x80xf32>
    %3 = stablehlo.log %2 : tensor<1x3000x80xf32>
    %cst_0 = stablehlo.constant dense<0.434294492> : tensor<f32>
    %4 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<1x3000x80xf32>
    %5 = stablehlo.multiply %3, %4 : tensor<1x3000x80xf32>
    %cst_1 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %6 = stablehlo.reduce(%5 init: %cst_1) applies stablehlo.maximum across dimensions = [0, 1, 2] : (tensor<1x3000x80xf32>, tensor<f32>) -> tensor<f32>
    %cst_2 = stablehlo.constant dense<8.000000e+00> : tensor<f32>
    %7 = stablehlo.subtract %6, %cst_2 : tensor<f32>
    %8 = stablehlo.broadcast_in_dim %7, dims = [] : (tensor<f32>) -> tensor<1x3000x80xf32>
    %9 = stablehlo.maximum %5, %8 : tensor<1x3000x80xf32>
    %cst_3 = stablehlo.constant dense<4.000000e+00> : tensor<f32>
    %10 = stablehlo.broadcast_in_dim %cst_3, dims = [] : (tensor<f32>) -> tensor<1x3000x80xf32>
    %11 = stablehlo.add %9, %10 : tensor<1x3000x80xf32>
    %cst_4 = stablehlo.constant dense<4.000000e+00> : tensor<f32>
    %12 = stablehlo.broadcast_in_dim %cst_4, dims = [] : (tensor<f32>) -> tensor<1x3000x80xf32>
    %13 = stablehlo.divide %11, %12 : tensor<1x3000x80xf32>
    %c = stablehlo.constant dense<0> : tensor<i32>
    %14 = call @_pad(%13, %c) : (tensor<1x3000x80xf32>, tensor<i32>) -> tensor<1x3002x80xf32>
    %15 = stablehlo.convolution(%14, %arg1) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {stride = [1], pad = [[0, 0]], lhs_dilate = [1], rhs_dilate = [1], reverse = [false]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64, precision_config = [#stablehlo<precision DEFAULT>, #stablehlo<precision DEFAULT>]} : (tensor<1x3002x80xf32>, tensor<3x80x384xf32>) -> tensor<1x3000x384xf32>
    %cst_5 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %16 = stablehlo.broadcast_in_dim %cst_5, dims = [] : (tensor<f32>) -> tensor<1x3000x384xf32>
    %17 = stablehlo.multiply %16, %15 : tensor<1x3000x384xf32>
    %18 = stablehlo.negate %15 : tensor<1x3000x384xf32>
    %cst_6 = stablehlo.constant dense<0.707106769> : tensor<f32>
    %19 = stablehlo.broadcast_in_dim %cst_6, dims = [] : (tensor<f32>) -> tensor<1x3000x384xf32>
    %20 = stablehlo.multiply %18, %19 : tensor<1x3000x384xf32>
    %21 = chlo.erfc %20 : tensor<1x3000x384xf32> -> tensor<1x3000x384xf32>
    %22 = stablehlo.multiply %17, %21 : tensor<1x3000x384xf32>
    %23 = stablehlo.convolution(%22, %arg2) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {stride = [2], pad = [[0, 1]], lhs_dilate = [1], rhs_dilate = [1], reverse = [false]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64, precision_config = [#stablehlo<precision DEFAULT>, #stablehlo<precision DEFAULT>]} : (tensor<1x3000x384xf32>, tensor<3x384x384xf32>) -> tensor<1x1500x384xf32>
    %24 = stablehlo.broadcast_in_dim %arg3, dims = [1, 2] : (tensor<1500x384xf32>) -> tensor<1x1500x384xf32>
    %25 = stablehlo.add %23, %24 : tensor<1x1500x384xf32>
    return %25 : tensor<1x1500x384xf32>
  }
  func.func private @_pad(%arg0: tensor<1x3000x80xf32>, %arg1: tensor<i32>) -> tensor<1x3002x80xf32> {
    %0 = stablehlo.slice %arg0 [0:1, 0:1, 0:80] : (tensor<1x3000x80xf32>) -> tensor<1x1x80xf32>
    %1 = stablehlo.slice %arg0 [0:1, 1:2, 0:80] : (tensor<1x3000x80xf32>) -> tensor<1x1x80xf32>
    %2 = call @_flip(%1) : (tensor<1x1x80xf32>) -> tensor<1x1x80xf32>
    %3 = stablehlo.concatenate %2, %arg0, dim = 1 : (tensor<1x1x80xf32>, tensor<1x3000x80xf32>) -> tensor<1x3001x80xf32>
    %4 = stablehlo.slice %3 [0:1, 3000:3001, 0:80] : (tensor<1x3001x80xf32>) -> tensor<1x1x80xf32>
    %5 = stablehlo.slice %3 [0:1, 2999:3000, 0:80] : (tensor<1x3001x80xf32>) -> tensor<1x1x80xf32>
    %6 = call @_flip(%5) : (tensor<1x1x80xf32>) -> tensor<1x1x80xf32>
    %7 = stablehlo.concatenate %3, %6, dim = 1 : (tensor<1x3001x80xf32>, tensor<1x1x80xf32>) -> tensor<1x3002x80xf32>
    return %7 : tensor<1x3002x80xf32>
  }
  func.func private @_flip(%arg0: tensor<1x1x80xf32>) -> tensor<1x1x80xf32> {
    %0 = stablehlo.reverse %arg0, dims = [1] : tensor<1x1x80xf32>
    return %0 : tensor<1x1x80xf32>
  }
}
