module @jit_apply attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func public @main(%arg0: tensor<7x7x3x64xf32> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg1: tensor<64xf32> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg2: tensor<64xf32> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg3: tensor<64xf32> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg4: tensor<64xf32> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg5: tensor<1x1x64x192xf32> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg6: tensor<192xf32> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg7: tensor<5x5x1x192xf32> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg8: tensor<192x192xf32> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg9: tensor<192xf32> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg10: tensor<3x3x192x64xf32> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg11: tensor<64xf32> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg12: tensor<2x224x224x3xf32> {ttcore.argument_type = #ttcore.argument_type<input>}) -> (tensor<2x28x28x64xf32>) {
    %0 = stablehlo.convolution(%arg12, %arg0) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f], window = {stride = [2, 2], pad = [[2, 3], [2, 3]], lhs_dilate = [1, 1], rhs_dilate = [1, 1], reverse = [false, false]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64, precision_config = [#stablehlo<precision DEFAULT>, #stablehlo<precision DEFAULT>]} : (tensor<2x224x224x3xf32>, tensor<7x7x3x64xf32>) -> tensor<2x112x112x64xf32>
    %1 = stablehlo.broadcast_in_dim %arg1, dims = [3] : (tensor<64xf32>) -> tensor<1x1x1x64xf32>
    %2 = stablehlo.broadcast_in_dim %1, dims = [0, 1, 2, 3] : (tensor<1x1x1x64xf32>) -> tensor<2x112x112x64xf32>
    %3 = stablehlo.subtract %0, %2 : tensor<2x112x112x64xf32>
    %cst = stablehlo.constant dense<9.99999974E-6> : tensor<f32>
    %4 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<64xf32>
    %5 = stablehlo.add %arg2, %4 : tensor<64xf32>
    %6 = stablehlo.rsqrt %5 : tensor<64xf32>
    %7 = stablehlo.multiply %6, %arg3 : tensor<64xf32>
    %8 = stablehlo.broadcast_in_dim %7, dims = [3] : (tensor<64xf32>) -> tensor<1x1x1x64xf32>
    %9 = stablehlo.broadcast_in_dim %8, dims = [0, 1, 2, 3] : (tensor<1x1x1x64xf32>) -> tensor<2x112x112x64xf32>
    %10 = stablehlo.multiply %3, %9 : tensor<2x112x112x64xf32>
    %11 = stablehlo.broadcast_in_dim %arg4, dims = [3] : (tensor<64xf32>) -> tensor<1x1x1x64xf32>
    %12 = stablehlo.broadcast_in_dim %11, dims = [0, 1, 2, 3] : (tensor<1x1x1x64xf32>) -> tensor<2x112x112x64xf32>
    %13 = stablehlo.add %10, %12 : tensor<2x112x112x64xf32>
    %14 = call @relu(%13) : (tensor<2x112x112x64xf32>) -> tensor<2x112x112x64xf32>
    %cst_0 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %15 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<f32>
    %16 = "stablehlo.reduce_window"(%14, %15) <{base_dilations = array<i64: 1, 1, 1, 1>, padding = dense<[[0, 0], [0, 1], [0, 1], [0, 0]]> : tensor<4x2xi64>, window_dilations = array<i64: 1, 1, 1, 1>, window_dimensions = array<i64: 1, 3, 3, 1>, window_strides = array<i64: 1, 2, 2, 1>}> ({
    ^bb0(%arg13: tensor<f32>, %arg14: tensor<f32>):
      %44 = stablehlo.maximum %arg13, %arg14 : tensor<f32>
      stablehlo.return %44 : tensor<f32>
    }) : (tensor<2x112x112x64xf32>, tensor<f32>) -> tensor<2x56x56x64xf32>
    %17 = stablehlo.convolution(%16, %arg5) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f], window = {stride = [1, 1], pad = [[0, 0], [0, 0]], lhs_dilate = [1, 1], rhs_dilate = [1, 1], reverse = [false, false]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64, precision_config = [#stablehlo<precision DEFAULT>, #stablehlo<precision DEFAULT>]} : (tensor<2x56x56x64xf32>, tensor<1x1x64x192xf32>) -> tensor<2x56x56x192xf32>
    %18 = stablehlo.broadcast_in_dim %arg6, dims = [3] : (tensor<192xf32>) -> tensor<1x1x1x192xf32>
    %19 = stablehlo.broadcast_in_dim %18, dims = [0, 1, 2, 3] : (tensor<1x1x1x192xf32>) -> tensor<2x56x56x192xf32>
    %20 = stablehlo.add %17, %19 : tensor<2x56x56x192xf32>
    %21 = call @relu6(%20) : (tensor<2x56x56x192xf32>) -> tensor<2x56x56x192xf32>
    %22 = stablehlo.convolution(%21, %arg7) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f], window = {stride = [1, 1], pad = [[2, 2], [2, 2]], lhs_dilate = [1, 1], rhs_dilate = [1, 1], reverse = [false, false]} {batch_group_count = 1 : i64, feature_group_count = 192 : i64, precision_config = [#stablehlo<precision DEFAULT>, #stablehlo<precision DEFAULT>]} : (tensor<2x56x56x192xf32>, tensor<5x5x1x192xf32>) -> tensor<2x56x56x192xf32>
    %23 = call @hard_silu(%22) : (tensor<2x56x56x192xf32>) -> tensor<2x56x56x192xf32>
    %cst_1 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %24 = stablehlo.reduce(%23 init: %cst_1) applies stablehlo.add across dimensions = [1, 2] : (tensor<2x56x56x192xf32>, tensor<f32>) -> tensor<2x192xf32>
    %cst_2 = stablehlo.constant dense<3.136000e+03> : tensor<f32>
    %25 = stablehlo.broadcast_in_dim %cst_2, dims = [] : (tensor<f32>) -> tensor<2x192xf32>
    %26 = stablehlo.divide %24, %25 : tensor<2x192xf32>
    %27 = stablehlo.dot_general %26, %arg8, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT] : (tensor<2x192xf32>, tensor<192x192xf32>) -> tensor<2x192xf32>
    %28 = stablehlo.broadcast_in_dim %arg9, dims = [1] : (tensor<192xf32>) -> tensor<1x192xf32>
    %29 = stablehlo.broadcast_in_dim %28, dims = [0, 1] : (tensor<1x192xf32>) -> tensor<2x192xf32>
    %30 = stablehlo.add %27, %29 : tensor<2x192xf32>
    %31 = call @hard_sigmoid_0(%30) : (tensor<2x192xf32>) -> tensor<2x192xf32>
    %32 = stablehlo.broadcast_in_dim %31, dims = [0, 3] : (tensor<2x192xf32>) -> tensor<2x1x1x192xf32>
    %33 = stablehlo.broadcast_in_dim %32, dims = [0, 1, 2, 3] : (tensor<2x1x1x192xf32>) -> tensor<2x56x56x192xf32>
    %34 = stablehlo.multiply %23, %33 : tensor<2x56x56x192xf32>
    %35 = stablehlo.convolution(%34, %arg10) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f], window = {stride = [1, 1], pad = [[2, 2], [2, 2]], lhs_dilate = [1, 1], rhs_dilate = [2, 2], reverse = [false, false]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64, precision_config = [#stablehlo<precision DEFAULT>, #stablehlo<precision DEFAULT>]} : (tensor<2x56x56x192xf32>, tensor<3x3x192x64xf32>) -> tensor<2x56x56x64xf32>
    %36 = stablehlo.broadcast_in_dim %arg11, dims = [3] : (tensor<64xf32>) -> tensor<1x1x1x64xf32>
    %37 = stablehlo.broadcast_in_dim %36, dims = [0, 1, 2, 3] : (tensor<1x1x1x64xf32>) -> tensor<2x56x56x64xf32>
    %38 = stablehlo.multiply %35, %37 : tensor<2x56x56x64xf32>
    %39 = stablehlo.add %16, %38 : tensor<2x56x56x64xf32>
    %cst_3 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %40 = stablehlo.broadcast_in_dim %cst_3, dims = [] : (tensor<f32>) -> tensor<f32>
    %41 = "stablehlo.reduce_window"(%39, %40) <{base_dilations = array<i64: 1, 1, 1, 1>, padding = dense<0> : tensor<4x2xi64>, window_dilations = array<i64: 1, 1, 1, 1>, window_dimensions = array<i64: 1, 2, 2, 1>, window_strides = array<i64: 1, 2, 2, 1>}> ({
    ^bb0(%arg13: tensor<f32>, %arg14: tensor<f32>):
      %44 = stablehlo.add %arg13, %arg14 : tensor<f32>
      stablehlo.return %44 : tensor<f32>
    }) : (tensor<2x56x56x64xf32>, tensor<f32>) -> tensor<2x28x28x64xf32>
    %cst_4 = stablehlo.constant dense<4.000000e+00> : tensor<f32>
    %42 = stablehlo.broadcast_in_dim %cst_4, dims = [] : (tensor<f32>) -> tensor<2x28x28x64xf32>
    %43 = stablehlo.divide %41, %42 : tensor<2x28x28x64xf32>
    return %43 : tensor<2x28x28x64xf32>
  }
  func.func private @relu(%arg0: tensor<2x112x112x64xf32>) -> tensor<2x112x112x64xf32> {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<2x112x112x64xf32>
    %1 = stablehlo.maximum %arg0, %0 : tensor<2x112x112x64xf32>
    return %1 : tensor<2x112x112x64xf32>
  }
  func.func private @relu6(%arg0: tensor<2x56x56x192xf32>) -> tensor<2x56x56x192xf32> {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<2x56x56x192xf32>
    %1 = stablehlo.maximum %arg0, %0 : tensor<2x56x56x192xf32>
    %cst_0 = stablehlo.constant dense<6.000000e+00> : tensor<f32>
    %2 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<2x56x56x192xf32>
    %3 = stablehlo.minimum %1, %2 : tensor<2x56x56x192xf32>
    return %3 : tensor<2x56x56x192xf32>
  }
  func.func private @hard_silu(%arg0: tensor<2x56x56x192xf32>) -> tensor<2x56x56x192xf32> {
    %0 = call @hard_sigmoid(%arg0) : (tensor<2x56x56x192xf32>) -> tensor<2x56x56x192xf32>
    %1 = stablehlo.multiply %arg0, %0 : tensor<2x56x56x192xf32>
    return %1 : tensor<2x56x56x192xf32>
  }
  func.func private @hard_sigmoid(%arg0: tensor<2x56x56x192xf32>) -> tensor<2x56x56x192xf32> {
    %cst = stablehlo.constant dense<3.000000e+00> : tensor<f32>
    %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<2x56x56x192xf32>
    %1 = stablehlo.add %arg0, %0 : tensor<2x56x56x192xf32>
    %2 = call @relu6(%1) : (tensor<2x56x56x192xf32>) -> tensor<2x56x56x192xf32>
    %cst_0 = stablehlo.constant dense<6.000000e+00> : tensor<f32>
    %3 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<2x56x56x192xf32>
    %4 = stablehlo.divide %2, %3 : tensor<2x56x56x192xf32>
    return %4 : tensor<2x56x56x192xf32>
  }
  func.func private @hard_sigmoid_0(%arg0: tensor<2x192xf32>) -> tensor<2x192xf32> {
    %cst = stablehlo.constant dense<3.000000e+00> : tensor<f32>
    %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<2x192xf32>
    %1 = stablehlo.add %arg0, %0 : tensor<2x192xf32>
    %2 = call @relu6_1(%1) : (tensor<2x192xf32>) -> tensor<2x192xf32>
    %cst_0 = stablehlo.constant dense<6.000000e+00> : tensor<f32>
    %3 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<2x192xf32>
    %4 = stablehlo.divide %2, %3 : tensor<2x192xf32>
    return %4 : tensor<2x192xf32>
  }
  func.func private @relu6_1(%arg0: tensor<2x192xf32>) -> tensor<2x192xf32> {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<2x192xf32>
    %1 = stablehlo.maximum %arg0, %0 : tensor<2x192xf32>
    %cst_0 = stablehlo.constant dense<6.000000e+00> : tensor<f32>
    %2 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<2x192xf32>
    %3 = stablehlo.minimum %1, %2 : tensor<2x192xf32>
    return %3 : tensor<2x192xf32>
  }
}
