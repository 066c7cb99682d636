module @jit_apply attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func public @main(%arg0: tensor<3x3x3x32xf32> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg1: tensor<3x3x1x32xf32> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg2: tensor<32xf32> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg3: tensor<32x10xf32> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg4: tensor<10xf32> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg5: tensor<8x56x56x3xf32> {ttcore.argument_type = #ttcore.argument_type<input>}, %arg6: tensor<8x10xf32> {ttcore.argument_type = #ttcore.argument_type<input>}) -> (tensor<f32>, tensor<3x3x3x32xf32>, tensor<3x3x1x32xf32>, tensor<32xf32>, tensor<32x10xf32>, tensor<10xf32>) {
    %0 = stablehlo.convolution(%arg5, %arg0) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f], window = {stride = [1, 1], pad = [[1, 1], [1, 1]], lhs_dilate = [1, 1], rhs_dilate = [1, 1], reverse = [false, false]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64, precision_config = [#stablehlo<precision DEFAULT>, #stablehlo<precision DEFAULT>]} : (tensor<8x56x56x3xf32>, tensor<3x3x3x32xf32>) -> tensor<8x56x56x32xf32>
    %1 = stablehlo.convolution(%0, %arg1) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f], window = {stride = [2, 2], pad = [[0, 1], [0, 1]], lhs_dilate = [1, 1], rhs_dilate = [1, 1], reverse = [false, false]} {batch_group_count = 1 : i64, feature_group_count = 32 : i64, precision_config = [#stablehlo<precision DEFAULT>, #stablehlo<precision DEFAULT>]} : (tensor<8x56x56x32xf32>, tensor<3x3x1x32xf32>) -> tensor<8x28x28x32xf32>
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %2 = stablehlo.reduce(%1 init: %cst) applies stablehlo.add across dimensions = [0, 1, 2] : (tensor<8x28x28x32xf32>, tensor<f32>) -> tensor<32xf32>
    %cst_0 = stablehlo.constant dense<6.272000e+03> : tensor<f32>
    %3 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<32xf32>
    %4 = stablehlo.divide %2, %3 : tensor<32xf32>
    %5 = stablehlo.broadcast_in_dim %4, dims = [3] : (tensor<32xf32>) -> tensor<1x1x1x32xf32>
    %6 = stablehlo.broadcast_in_dim %5, dims = [0, 1, 2, 3] : (tensor<1x1x1x32xf32>) -> tensor<8x28x28x32xf32>
    %7 = stablehlo.subtract %1, %6 : tensor<8x28x28x32xf32>
    %c = stablehlo.constant dense<0> : tensor<i32>
    %8:5 = call @_var(%1, %c) : (tensor<8x28x28x32xf32>, tensor<i32>) -> (tensor<32xf32>, tensor<8x28x28x32xf32>, tensor<f32>, tensor<i1>, tensor<32xf32>)
    %cst_1 = stablehlo.constant dense<9.99999974E-6> : tensor<f32>
    %9 = stablehlo.broadcast_in_dim %cst_1, dims = [] : (tensor<f32>) -> tensor<32xf32>
    %10 = stablehlo.add %8#0, %9 : tensor<32xf32>
    %11 = stablehlo.rsqrt %10 : tensor<32xf32>
    %12 = stablehlo.divide %11, %10 : tensor<32xf32>
    %cst_2 = stablehlo.constant dense<-5.000000e-01> : tensor<f32>
    %13 = stablehlo.broadcast_in_dim %cst_2, dims = [] : (tensor<f32>) -> tensor<32xf32>
    %14 = stablehlo.multiply %13, %12 : tensor<32xf32>
    %15 = stablehlo.broadcast_in_dim %11, dims = [3] : (tensor<32xf32>) -> tensor<1x1x1x32xf32>
    %16 = stablehlo.broadcast_in_dim %15, dims = [0, 1, 2, 3] : (tensor<1x1x1x32xf32>) -> tensor<8x28x28x32xf32>
    %17 = stablehlo.multiply %7, %16 : tensor<8x28x28x32xf32>
    %18 = stablehlo.broadcast_in_dim %arg2, dims = [3] : (tensor<32xf32>) -> tensor<1x1x1x32xf32>
    %19 = stablehlo.broadcast_in_dim %18, dims = [0, 1, 2, 3] : (tensor<1x1x1x32xf32>) -> tensor<8x28x28x32xf32>
    %20 = stablehlo.multiply %17, %19 : tensor<8x28x28x32xf32>
    %21 = call @relu(%20) : (tensor<8x28x28x32xf32>) -> tensor<8x28x28x32xf32>
    %cst_3 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %22 = stablehlo.broadcast_in_dim %cst_3, dims = [] : (tensor<f32>) -> tensor<8x28x28x32xf32>
    %23 = stablehlo.compare GT, %20, %22, FLOAT : (tensor<8x28x28x32xf32>, tensor<8x28x28x32xf32>) -> tensor<8x28x28x32xi1>
    %cst_4 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %24 = stablehlo.broadcast_in_dim %cst_4, dims = [] : (tensor<f32>) -> tensor<8x28x28x32xf32>
    %cst_5 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %25 = stablehlo.broadcast_in_dim %cst_5, dims = [] : (tensor<f32>) -> tensor<f32>
    %26 = "stablehlo.reduce_window"(%21, %25) <{base_dilations = array<i64: 1, 1, 1, 1>, padding = dense<0> : tensor<4x2xi64>, window_dilations = array<i64: 1, 1, 1, 1>, window_dimensions = array<i64: 1, 2, 2, 1>, window_strides = array<i64: 1, 2, 2, 1>}> ({
    ^bb0(%arg7: tensor<f32>, %arg8: tensor<f32>):
      %94 = stablehlo.maximum %arg7, %arg8 : tensor<f32>
      stablehlo.return %94 : tensor<f32>
    }) : (tensor<8x28x28x32xf32>, tensor<f32>) -> tensor<8x14x14x32xf32>
    %cst_6 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %27 = stablehlo.broadcast_in_dim %cst_6, dims = [] : (tensor<f32>) -> tensor<f32>
    %28 = "stablehlo.reduce_window"(%26, %27) <{base_dilations = array<i64: 1, 1, 1, 1>, padding = dense<[[0, 0], [1, 1], [1, 1], [0, 0]]> : tensor<4x2xi64>, window_dilations = array<i64: 1, 1, 1, 1>, window_dimensions = array<i64: 1, 3, 3, 1>, window_strides = array<i64: 1, 1, 1, 1>}> ({
    ^bb0(%arg7: tensor<f32>, %arg8: tensor<f32>):
      %94 = stablehlo.add %arg7, %arg8 : tensor<f32>
      stablehlo.return %94 : tensor<f32>
    }) : (tensor<8x14x14x32xf32>, tensor<f32>) -> tensor<8x14x14x32xf32>
    %29 = stablehlo.slice %28 [0:8, 1:13, 0:14:2, 0:32] : (tensor<8x14x14x32xf32>) -> tensor<8x12x7x32xf32>
    %cst_7 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %30 = stablehlo.reduce(%29 init: %cst_7) applies stablehlo.add across dimensions = [1, 2] : (tensor<8x12x7x32xf32>, tensor<f32>) -> tensor<8x32xf32>
    %cst_8 = stablehlo.constant dense<8.400000e+01> : tensor<f32>
    %31 = stablehlo.broadcast_in_dim %cst_8, dims = [] : (tensor<f32>) -> tensor<8x32xf32>
    %32 = stablehlo.divide %30, %31 : tensor<8x32xf32>
    %33 = stablehlo.dot_general %32, %arg3, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT] : (tensor<8x32xf32>, tensor<32x10xf32>) -> tensor<8x10xf32>
    %34 = stablehlo.broadcast_in_dim %arg4, dims = [1] : (tensor<10xf32>) -> tensor<1x10xf32>
    %35 = stablehlo.broadcast_in_dim %34, dims = [0, 1] : (tensor<1x10xf32>) -> tensor<8x10xf32>
    %36 = stablehlo.add %33, %35 : tensor<8x10xf32>
    %37 = stablehlo.subtract %36, %arg6 : tensor<8x10xf32>
    %38 = chlo.square %37 : tensor<8x10xf32> -> tensor<8x10xf32>
    %cst_9 = stablehlo.constant dense<2.000000e+00> : tensor<f32>
    %39 = stablehlo.broadcast_in_dim %cst_9, dims = [] : (tensor<f32>) -> tensor<8x10xf32>
    %40 = stablehlo.multiply %39, %37 : tensor<8x10xf32>
    %cst_10 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %41 = stablehlo.reduce(%38 init: %cst_10) applies stablehlo.add across dimensions = [0, 1] : (tensor<8x10xf32>, tensor<f32>) -> tensor<f32>
    %cst_11 = stablehlo.constant dense<8.000000e+01> : tensor<f32>
    %42 = stablehlo.divide %41, %cst_11 : tensor<f32>
    %cst_12 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %cst_13 = stablehlo.constant dense<8.000000e+01> : tensor<f32>
    %43 = stablehlo.divide %cst_12, %cst_13 : tensor<f32>
    %44 = stablehlo.broadcast_in_dim %43, dims = [] : (tensor<f32>) -> tensor<8x10xf32>
    %45 = stablehlo.multiply %44, %40 : tensor<8x10xf32>
    %cst_14 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %46 = stablehlo.reduce(%45 init: %cst_14) applies stablehlo.add across dimensions = [0] : (tensor<8x10xf32>, tensor<f32>) -> tensor<10xf32>
    %47 = stablehlo.reshape %46 : (tensor<10xf32>) -> tensor<1x10xf32>
    %cst_15 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %48 = stablehlo.reduce(%47 init: %cst_15) applies stablehlo.add across dimensions = [0] : (tensor<1x10xf32>, tensor<f32>) -> tensor<10xf32>
    %49 = stablehlo.dot_general %45, %32, contracting_dims = [0] x [0], precision = [DEFAULT, DEFAULT] : (tensor<8x10xf32>, tensor<8x32xf32>) -> tensor<10x32xf32>
    %50 = stablehlo.transpose %49, dims = [1, 0] : (tensor<10x32xf32>) -> tensor<32x10xf32>
    %51 = stablehlo.dot_general %45, %arg3, contracting_dims = [1] x [1], precision = [DEFAULT, DEFAULT] : (tensor<8x10xf32>, tensor<32x10xf32>) -> tensor<8x32xf32>
    %cst_16 = stablehlo.constant dense<8.400000e+01> : tensor<f32>
    %52 = stablehlo.broadcast_in_dim %cst_16, dims = [] : (tensor<f32>) -> tensor<8x32xf32>
    %53 = stablehlo.divide %51, %52 : tensor<8x32xf32>
    %54 = stablehlo.broadcast_in_dim %53, dims = [0, 3] : (tensor<8x32xf32>) -> tensor<8x12x7x32xf32>
    %cst_17 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %55 = stablehlo.pad %54, %cst_17, low = [0, 1, 0, 0], high = [0, 1, 1, 0], interior = [0, 0, 1, 0] : (tensor<8x12x7x32xf32>, tensor<f32>) -> tensor<8x14x14x32xf32>
    %cst_18 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %56 = stablehlo.pad %55, %cst_18, low = [0, 1, 1, 0], high = [0, 1, 1, 0], interior = [0, 0, 0, 0] : (tensor<8x14x14x32xf32>, tensor<f32>) -> tensor<8x16x16x32xf32>
    %cst_19 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %57 = stablehlo.broadcast_in_dim %cst_19, dims = [] : (tensor<f32>) -> tensor<f32>
    %58 = "stablehlo.reduce_window"(%56, %57) <{base_dilations = array<i64: 1, 1, 1, 1>, padding = dense<0> : tensor<4x2xi64>, window_dilations = array<i64: 1, 1, 1, 1>, window_dimensions = array<i64: 1, 3, 3, 1>, window_strides = array<i64: 1, 1, 1, 1>}> ({
    ^bb0(%arg7: tensor<f32>, %arg8: tensor<f32>):
      %94 = stablehlo.add %arg7, %arg8 : tensor<f32>
      stablehlo.return %94 : tensor<f32>
    }) : (tensor<8x16x16x32xf32>, tensor<f32>) -> tensor<8x14x14x32xf32>
    %cst_20 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %59 = stablehlo.pad %21, %cst_20, low = [0, 0, 0, 0], high = [0, 0, 0, 0], interior = [0, 0, 0, 0] : (tensor<8x28x28x32xf32>, tensor<f32>) -> tensor<8x28x28x32xf32>
    %cst_21 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %60 = "stablehlo.select_and_scatter"(%59, %58, %cst_21) <{padding = dense<0> : tensor<4x2xi64>, window_dimensions = array<i64: 1, 2, 2, 1>, window_strides = array<i64: 1, 2, 2, 1>}> ({
    ^bb0(%arg7: tensor<f32>, %arg8: tensor<f32>):
      %94 = stablehlo.compare GE, %arg7, %arg8, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
      stablehlo.return %94 : tensor<i1>
    }, {
    ^bb0(%arg7: tensor<f32>, %arg8: tensor<f32>):
      %94 = stablehlo.add %arg7, %arg8 : tensor<f32>
      stablehlo.return %94 : tensor<f32>
    }) : (tensor<8x28x28x32xf32>, tensor<8x14x14x32xf32>, tensor<f32>) -> tensor<8x28x28x32xf32>
    %61 = stablehlo.slice %60 [0:8, 0:28, 0:28, 0:32] : (tensor<8x28x28x32xf32>) -> tensor<8x28x28x32xf32>
    %cst_22 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %62 = stablehlo.broadcast_in_dim %cst_22, dims = [] : (tensor<f32>) -> tensor<8x28x28x32xf32>
    %63 = stablehlo.select %23, %61, %62 : tensor<8x28x28x32xi1>, tensor<8x28x28x32xf32>
    %64 = stablehlo.multiply %17, %63 : tensor<8x28x28x32xf32>
    %cst_23 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %65 = stablehlo.reduce(%64 init: %cst_23) applies stablehlo.add across dimensions = [0, 1, 2] : (tensor<8x28x28x32xf32>, tensor<f32>) -> tensor<32xf32>
    %66 = stablehlo.reshape %65 : (tensor<32xf32>) -> tensor<1x1x1x32xf32>
    %67 = stablehlo.broadcast_in_dim %18, dims = [0, 1, 2, 3] : (tensor<1x1x1x32xf32>) -> tensor<8x28x28x32xf32>
    %68 = stablehlo.multiply %63, %67 : tensor<8x28x28x32xf32>
    %cst_24 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %69 = stablehlo.reduce(%66 init: %cst_24) applies stablehlo.add across dimensions = [0, 1, 2] : (tensor<1x1x1x32xf32>, tensor<f32>) -> tensor<32xf32>
    %70 = stablehlo.multiply %7, %68 : tensor<8x28x28x32xf32>
    %cst_25 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %71 = stablehlo.reduce(%70 init: %cst_25) applies stablehlo.add across dimensions = [0, 1, 2] : (tensor<8x28x28x32xf32>, tensor<f32>) -> tensor<32xf32>
    %72 = stablehlo.reshape %71 : (tensor<32xf32>) -> tensor<1x1x1x32xf32>
    %73 = stablehlo.broadcast_in_dim %15, dims = [0, 1, 2, 3] : (tensor<1x1x1x32xf32>) -> tensor<8x28x28x32xf32>
    %74 = stablehlo.multiply %68, %73 : tensor<8x28x28x32xf32>
    %cst_26 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %75 = stablehlo.reduce(%72 init: %cst_26) applies stablehlo.add across dimensions = [0, 1, 2] : (tensor<1x1x1x32xf32>, tensor<f32>) -> tensor<32xf32>
    %76 = stablehlo.multiply %75, %14 : tensor<32xf32>
    %77 = call @_var_0(%8#1, %8#2, %8#3, %8#4, %76) : (tensor<8x28x28x32xf32>, tensor<f32>, tensor<i1>, tensor<32xf32>, tensor<32xf32>) -> tensor<8x28x28x32xf32>
    %78 = stablehlo.negate %74 : tensor<8x28x28x32xf32>
    %cst_27 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %79 = stablehlo.reduce(%78 init: %cst_27) applies stablehlo.add across dimensions = [0, 1, 2] : (tensor<8x28x28x32xf32>, tensor<f32>) -> tensor<32xf32>
    %80 = stablehlo.reshape %79 : (tensor<32xf32>) -> tensor<1x1x1x32xf32>
    %81 = stablehlo.add %77, %74 : tensor<8x28x28x32xf32>
    %cst_28 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %82 = stablehlo.reduce(%80 init: %cst_28) applies stablehlo.add across dimensions = [0, 1, 2] : (tensor<1x1x1x32xf32>, tensor<f32>) -> tensor<32xf32>
    %cst_29 = stablehlo.constant dense<6.272000e+03> : tensor<f32>
    %83 = stablehlo.broadcast_in_dim %cst_29, dims = [] : (tensor<f32>) -> tensor<32xf32>
    %84 = stablehlo.divide %82, %83 : tensor<32xf32>
    %85 = stablehlo.broadcast_in_dim %84, dims = [3] : (tensor<32xf32>) -> tensor<8x28x28x32xf32>
    %86 = stablehlo.add %81, %85 : tensor<8x28x28x32xf32>
    %87 = stablehlo.convolution(%0, %86) dim_numbers = [f, 0, 1, b]x[i, 0, 1, o]->[0, 1, b, f], window = {stride = [1, 1], pad = [[0, 1], [0, 1]], lhs_dilate = [1, 1], rhs_dilate = [2, 2], reverse = [false, false]} {batch_group_count = 32 : i64, feature_group_count = 1 : i64, precision_config = [#stablehlo<precision DEFAULT>, #stablehlo<precision DEFAULT>]} : (tensor<8x56x56x32xf32>, tensor<8x28x28x32xf32>) -> tensor<3x3x1x32xf32>
    %88 = stablehlo.reshape %arg1 : (tensor<3x3x1x32xf32>) -> tensor<3x3x1x32x1xf32>
    %89 = stablehlo.transpose %88, dims = [0, 1, 3, 2, 4] : (tensor<3x3x1x32x1xf32>) -> tensor<3x3x32x1x1xf32>
    %90 = stablehlo.reshape %89 : (tensor<3x3x32x1x1xf32>) -> tensor<3x3x32x1xf32>
    %91 = stablehlo.reverse %90, dims = [0, 1] : tensor<3x3x32x1xf32>
    %92 = stablehlo.convolution(%86, %91) dim_numbers = [b, 0, 1, f]x[0, 1, o, i]->[b, 0, 1, f], window = {stride = [1, 1], pad = [[2, 1], [2, 1]], lhs_dilate = [2, 2], rhs_dilate = [1, 1], reverse = [false, false]} {batch_group_count = 1 : i64, feature_group_count = 32 : i64, precision_config = [#stablehlo<precision DEFAULT>, #stablehlo<precision DEFAULT>]} : (tensor<8x28x28x32xf32>, tensor<3x3x32x1xf32>) -> tensor<8x56x56x32xf32>
    %93 = stablehlo.convolution(%arg5, %92) dim_numbers = [f, 0, 1, b]x[i, 0, 1, o]->[0, 1, b, f], window = {stride = [1, 1], pad = [[1, 1], [1, 1]], lhs_dilate = [1, 1], rhs_dilate = [1, 1], reverse = [false, false]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64, precision_config = [#stablehlo<precision DEFAULT>, #stablehlo<precision DEFAULT>]} : (tensor<8x56x56x3xf32>, tensor<8x56x56x32xf32>) -> tensor<3x3x3x32xf32>
    return %42, %93, %87, %69, %50, %48 : tensor<f32>, tensor<3x3x3x32xf32>, tensor<3x3x1x32xf32>, tensor<32xf32>, tensor<32x10xf32>, tensor<10xf32>
  }
  func.func private @_var(%arg0: tensor<8x28x28x32xf32>, %arg1: tensor<i32>) -> (tensor<32xf32>, tensor<8x28x28x32xf32>, tensor<f32>, tensor<i1>, tensor<32xf32>) {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %0 = stablehlo.reduce(%arg0 init: %cst) applies stablehlo.add across dimensions = [0, 1, 2] : (tensor<8x28x28x32xf32>, tensor<f32>) -> tensor<32xf32>
    %1 = stablehlo.broadcast_in_dim %0, dims = [3] : (tensor<32xf32>) -> tensor<1x1x1x32xf32>
    %cst_0 = stablehlo.constant dense<6.272000e+03> : tensor<f32>
    %2 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<1x1x1x32xf32>
    %3 = stablehlo.divide %1, %2 : tensor<1x1x1x32xf32>
    %4 = stablehlo.broadcast_in_dim %3, dims = [0, 1, 2, 3] : (tensor<1x1x1x32xf32>) -> tensor<8x28x28x32xf32>
    %5 = stablehlo.subtract %arg0, %4 : tensor<8x28x28x32xf32>
    %6 = chlo.square %5 : tensor<8x28x28x32xf32> -> tensor<8x28x28x32xf32>
    %cst_1 = stablehlo.constant dense<2.000000e+00> : tensor<f32>
    %7 = stablehlo.broadcast_in_dim %cst_1, dims = [] : (tensor<f32>) -> tensor<8x28x28x32xf32>
    %8 = stablehlo.multiply %7, %5 : tensor<8x28x28x32xf32>
    %9 = stablehlo.convert %arg1 : (tensor<i32>) -> tensor<f32>
    %cst_2 = stablehlo.constant dense<6.272000e+03> : tensor<f32>
    %10 = stablehlo.subtract %cst_2, %9 : tensor<f32>
    %cst_3 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %11 = stablehlo.reduce(%6 init: %cst_3) applies stablehlo.add across dimensions = [0, 1, 2] : (tensor<8x28x28x32xf32>, tensor<f32>) -> tensor<32xf32>
    %12 = stablehlo.broadcast_in_dim %10, dims = [] : (tensor<f32>) -> tensor<32xf32>
    %13 = stablehlo.divide %11, %12 : tensor<32xf32>
    %cst_4 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %14 = stablehlo.compare GT, %10, %cst_4, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
    %cst_5 = stablehlo.constant dense<0x7FC00000> : tensor<f32>
    %15:2 = call @_where(%14, %13, %cst_5) : (tensor<i1>, tensor<32xf32>, tensor<f32>) -> (tensor<32xf32>, tensor<32xf32>)
    return %15#0, %8, %10, %14, %15#1 : tensor<32xf32>, tensor<8x28x28x32xf32>, tensor<f32>, tensor<i1>, tensor<32xf32>
  }
  func.func private @_where(%arg0: tensor<i1>, %arg1: tensor<32xf32>, %arg2: tensor<f32>) -> (tensor<32xf32>, tensor<32xf32>) {
    %0 = stablehlo.convert %arg2 : tensor<f32>
    %1 = stablehlo.broadcast_in_dim %0, dims = [] : (tensor<f32>) -> tensor<32xf32>
    %2 = stablehlo.select %arg0, %arg1, %1 : tensor<i1>, tensor<32xf32>
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %3 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<32xf32>
    return %2, %3 : tensor<32xf32>, tensor<32xf32>
  }
  func.func private @relu(%arg0: tensor<8x28x28x32xf32>) -> tensor<8x28x28x32xf32> {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<8x28x28x32xf32>
    %1 = stablehlo.maximum %arg0, %0 : tensor<8x28x28x32xf32>
    return %1 : tensor<8x28x28x32xf32>
  }
  func.func private @_var_0(%arg0: tensor<8x28x28x32xf32>, %arg1: tensor<f32>, %arg2: tensor<i1>, %arg3: tensor<32xf32>, %arg4: tensor<32xf32>) -> tensor<8x28x28x32xf32> {
    %0 = call @_where_1(%arg2, %arg3, %arg4) : (tensor<i1>, tensor<32xf32>, tensor<32xf32>) -> tensor<32xf32>
    %1 = stablehlo.broadcast_in_dim %arg1, dims = [] : (tensor<f32>) -> tensor<32xf32>
    %2 = stablehlo.divide %0, %1 : tensor<32xf32>
    %3 = stablehlo.broadcast_in_dim %2, dims = [3] : (tensor<32xf32>) -> tensor<8x28x28x32xf32>
    %4 = stablehlo.multiply %3, %arg0 : tensor<8x28x28x32xf32>
    %5 = stablehlo.negate %4 : tensor<8x28x28x32xf32>
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %6 = stablehlo.reduce(%5 init: %cst) applies stablehlo.add across dimensions = [0, 1, 2] : (tensor<8x28x28x32xf32>, tensor<f32>) -> tensor<32xf32>
    %7 = stablehlo.reshape %6 : (tensor<32xf32>) -> tensor<1x1x1x32xf32>
    %cst_0 = stablehlo.constant dense<6.272000e+03> : tensor<f32>
    %8 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<1x1x1x32xf32>
    %9 = stablehlo.divide %7, %8 : tensor<1x1x1x32xf32>
    %cst_1 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %10 = stablehlo.reduce(%9 init: %cst_1) applies stablehlo.add across dimensions = [0, 1, 2] : (tensor<1x1x1x32xf32>, tensor<f32>) -> tensor<32xf32>
    %11 = stablehlo.broadcast_in_dim %10, dims = [3] : (tensor<32xf32>) -> tensor<8x28x28x32xf32>
    %12 = stablehlo.add %4, %11 : tensor<8x28x28x32xf32>
    return %12 : tensor<8x28x28x32xf32>
  }
  func.func private @_where_1(%arg0: tensor<i1>, %arg1: tensor<32xf32>, %arg2: tensor<32xf32>) -> tensor<32xf32> {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<32xf32>
    %1 = stablehlo.select %arg0, %arg2, %0 : tensor<i1>, tensor<32xf32>
    return %1 : tensor<32xf32>
  }
}
