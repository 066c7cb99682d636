module @jit_apply attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func public @main(%arg0: tensor<160x640xf32> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg1: tensor<640xf32> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg2: tensor<320xf32> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg3: tensor<320xf32> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg4: tensor<3x3x320x320xf32> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg5: tensor<4x4x320x96xf32> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg6: tensor<2x24x24x320xf32> {ttcore.argument_type = #ttcore.argument_type<input>}, %arg7: tensor<2x48x48x160xf32> {ttcore.argument_type = #ttcore.argument_type<input>}, %arg8: tensor<2xf32> {ttcore.argument_type = #ttcore.argument_type<input>}) -> (tensor<2x48x48x480xf32>, tensor<2x48x48x96xf32>) {
    %0 = stablehlo.broadcast_in_dim %arg8, dims = [0] : (tensor<2xf32>) -> tensor<2x1xf32>
    %1 = stablehlo.iota dim = 0 : tensor<80xi32>
    %2 = stablehlo.convert %1 : (tensor<80xi32>) -> tensor<80xf32>
    %cst = stablehlo.constant dense<-9.210000e+00> : tensor<f32>
    %3 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<80xf32>
    %4 = stablehlo.multiply %3, %2 : tensor<80xf32>
    %cst_0 = stablehlo.constant dense<8.000000e+01> : tensor<f32>
    %5 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<80xf32>
    %6 = stablehlo.divide %4, %5 : tensor<80xf32>
    %7 = stablehlo.exponential %6 : tensor<80xf32>
    %8 = stablehlo.convert %7 : tensor<80xf32>
    %9 = stablehlo.broadcast_in_dim %8, dims = [1] : (tensor<80xf32>) -> tensor<1x80xf32>
    %10 = stablehlo.broadcast_in_dim %0, dims = [0, 1] : (tensor<2x1xf32>) -> tensor<2x80xf32>
    %11 = stablehlo.broadcast_in_dim %9, dims = [0, 1] : (tensor<1x80xf32>) -> tensor<2x80xf32>
    %12 = stablehlo.multiply %10, %11 : tensor<2x80xf32>
    %13 = stablehlo.cosine %12 : tensor<2x80xf32>
    %14 = stablehlo.sine %12 : tensor<2x80xf32>
    %15 = stablehlo.concatenate %13, %14, dim = 1 : (tensor<2x80xf32>, tensor<2x80xf32>) -> tensor<2x160xf32>
    %16 = call @silu(%15) : (tensor<2x160xf32>) -> tensor<2x160xf32>
    %17 = stablehlo.dot_general %16, %arg0, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT] : (tensor<2x160xf32>, tensor<160x640xf32>) -> tensor<2x640xf32>
    %18 = stablehlo.broadcast_in_dim %arg1, dims = [1] : (tensor<640xf32>) -> tensor<1x640xf32>
    %19 = stablehlo.broadcast_in_dim %18, dims = [0, 1] : (tensor<1x640xf32>) -> tensor<2x640xf32>
    %20 = stablehlo.add %17, %19 : tensor<2x640xf32>
    %21 = stablehlo.broadcast_in_dim %20, dims = [0, 3] : (tensor<2x640xf32>) -> tensor<2x1x1x640xf32>
    %22 = stablehlo.slice %21 [0:2, 0:1, 0:1, 0:320] : (tensor<2x1x1x640xf32>) -> tensor<2x1x1x320xf32>
    %23 = stablehlo.slice %21 [0:2, 0:1, 0:1, 320:640] : (tensor<2x1x1x640xf32>) -> tensor<2x1x1x320xf32>
    %24 = stablehlo.reshape %arg6 : (tensor<2x24x24x320xf32>) -> tensor<2x24x24x32x10xf32>
    %cst_1 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %25 = stablehlo.reduce(%24 init: %cst_1) applies stablehlo.add across dimensions = [1, 2, 4] : (tensor<2x24x24x32x10xf32>, tensor<f32>) -> tensor<2x32xf32>
    %26 = stablehlo.broadcast_in_dim %25, dims = [0, 3] : (tensor<2x32xf32>) -> tensor<2x1x1x32x1xf32>
    %cst_2 = stablehlo.constant dense<5.760000e+03> : tensor<f32>
    %27 = stablehlo.broadcast_in_dim %cst_2, dims = [] : (tensor<f32>) -> tensor<2x1x1x32x1xf32>
    %28 = stablehlo.divide %26, %27 : tensor<2x1x1x32x1xf32>
    %29 = chlo.square %24 : tensor<2x24x24x32x10xf32> -> tensor<2x24x24x32x10xf32>
    %cst_3 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %30 = stablehlo.reduce(%29 init: %cst_3) applies stablehlo.add across dimensions = [1, 2, 4] : (tensor<2x24x24x32x10xf32>, tensor<f32>) -> tensor<2x32xf32>
    %31 = stablehlo.broadcast_in_dim %30, dims = [0, 3] : (tensor<2x32xf32>) -> tensor<2x1x1x32x1xf32>
    %cst_4 = stablehlo.constant dense<5.760000e+03> : tensor<f32>
    %32 = stablehlo.broadcast_in_dim %cst_4, dims = [] : (tensor<f32>) -> tensor<2x1x1x32x1xf32>
    %33 = stablehlo.divide %31, %32 : tensor<2x1x1x32x1xf32>
    %34 = chlo.square %28 : tensor<2x1x1x32x1xf32> -> tensor<2x1x1x32x1xf32>
    %35 = stablehlo.subtract %33, %34 : tensor<2x1x1x32x1xf32>
    %cst_5 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %36 = stablehlo.broadcast_in_dim %cst_5, dims = [] : (tensor<f32>) -> tensor<2x1x1x32x1xf32>
    %37 = stablehlo.maximum %35, %36 : tensor<2x1x1x32x1xf32>
    %38 = stablehlo.broadcast_in_dim %28, dims = [0, 1, 2, 3, 4] : (tensor<2x1x1x32x1xf32>) -> tensor<2x24x24x32x10xf32>
    %39 = stablehlo.subtract %24, %38 : tensor<2x24x24x32x10xf32>
    %cst_6 = stablehlo.constant dense<9.99999974E-6> : tensor<f32>
    %40 = stablehlo.broadcast_in_dim %cst_6, dims = [] : (tensor<f32>) -> tensor<2x1x1x32x1xf32>
    %41 = stablehlo.add %37, %40 : tensor<2x1x1x32x1xf32>
    %42 = stablehlo.rsqrt %41 : tensor<2x1x1x32x1xf32>
    %43 = stablehlo.broadcast_in_dim %42, dims = [0, 1, 2, 3, 4] : (tensor<2x1x1x32x1xf32>) -> tensor<2x24x24x32x10xf32>
    %44 = stablehlo.multiply %39, %43 : tensor<2x24x24x32x10xf32>
    %45 = stablehlo.reshape %44 : (tensor<2x24x24x32x10xf32>) -> tensor<2x24x24x320xf32>
    %46 = stablehlo.broadcast_in_dim %arg2, dims = [3] : (tensor<320xf32>) -> tensor<1x1x1x320xf32>
    %47 = stablehlo.broadcast_in_dim %46, dims = [0, 1, 2, 3] : (tensor<1x1x1x320xf32>) -> tensor<2x24x24x320xf32>
    %48 = stablehlo.multiply %45, %47 : tensor<2x24x24x320xf32>
    %49 = stablehlo.broadcast_in_dim %arg3, dims = [3] : (tensor<320xf32>) -> tensor<1x1x1x320xf32>
    %50 = stablehlo.broadcast_in_dim %49, dims = [0, 1, 2, 3] : (tensor<1x1x1x320xf32>) -> tensor<2x24x24x320xf32>
    %51 = stablehlo.add %48, %50 : tensor<2x24x24x320xf32>
    %cst_7 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %52 = stablehlo.broadcast_in_dim %cst_7, dims = [] : (tensor<f32>) -> tensor<2x1x1x320xf32>
    %53 = stablehlo.add %52, %22 : tensor<2x1x1x320xf32>
    %54 = stablehlo.broadcast_in_dim %53, dims = [0, 1, 2, 3] : (tensor<2x1x1x320xf32>) -> tensor<2x24x24x320xf32>
    %55 = stablehlo.multiply %51, %54 : tensor<2x24x24x320xf32>
    %56 = stablehlo.broadcast_in_dim %23, dims = [0, 1, 2, 3] : (tensor<2x1x1x320xf32>) -> tensor<2x24x24x320xf32>
    %57 = stablehlo.add %55, %56 : tensor<2x24x24x320xf32>
    %58 = call @silu_0(%57) : (tensor<2x24x24x320xf32>) -> tensor<2x24x24x320xf32>
    %59 = stablehlo.convolution(%58, %arg4) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f], window = {stride = [1, 1], pad = [[1, 1], [1, 1]], lhs_dilate = [1, 1], rhs_dilate = [1, 1], reverse = [false, false]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64, precision_config = [#stablehlo<precision DEFAULT>, #stablehlo<precision DEFAULT>]} : (tensor<2x24x24x320xf32>, tensor<3x3x320x320xf32>) -> tensor<2x24x24x320xf32>
    %60 = stablehlo.broadcast_in_dim %59, dims = [0, 1, 3, 4] : (tensor<2x24x24x320xf32>) -> tensor<2x24x2x24x320xf32>
    %61 = stablehlo.reshape %60 : (tensor<2x24x2x24x320xf32>) -> tensor<2x48x24x320xf32>
    %62 = stablehlo.broadcast_in_dim %61, dims = [0, 1, 2, 4] : (tensor<2x48x24x320xf32>) -> tensor<2x48x24x2x320xf32>
    %63 = stablehlo.reshape %62 : (tensor<2x48x24x2x320xf32>) -> tensor<2x48x48x320xf32>
    %64 = stablehlo.concatenate %63, %arg7, dim = 3 : (tensor<2x48x48x320xf32>, tensor<2x48x48x160xf32>) -> tensor<2x48x48x480xf32>
    %65 = stablehlo.convolution(%59, %arg5) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f], window = {stride = [1, 1], pad = [[2, 2], [2, 2]], lhs_dilate = [2, 2], rhs_dilate = [1, 1], reverse = [false, false]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64, precision_config = [#stablehlo<precision DEFAULT>, #stablehlo<precision DEFAULT>]} : (tensor<2x24x24x320xf32>, tensor<4x4x320x96xf32>) -> tensor<2x48x48x96xf32>
    return %64, %65 : tensor<2x48x48x480xf32>, tensor<2x48x48x96xf32>
  }
  func.func private @silu(%arg0: tensor<2x160xf32>) -> tensor<2x160xf32> {
    %0 = stablehlo.negate %arg0 : tensor<2x160xf32>
    %1 = stablehlo.exponential %0 : tensor<2x160xf32>
    %cst = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %2 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<2x160xf32>
    %3 = stablehlo.add %2, %1 : tensor<2x160xf32>
    %cst_0 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %4 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<2x160xf32>
    %5 = stablehlo.divide %4, %3 : tensor<2x160xf32>
    %6 = stablehlo.multiply %arg0, %5 : tensor<2x160xf32>
    return %6 : tensor<2x160xf32>
  }
  func.func private @silu_0(%arg0: tensor<2x24x24x320xf32>) -> tensor<2x24x24x320xf32> {
    %0 = stablehlo.negate %arg0 : tensor<2x24x24x320xf32>
    %1 = stablehlo.exponential %0 : tensor<2x24x24x320xf32>
    %cst = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %2 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<2x24x24x320xf32>
    %3 = stablehlo.add %2, %1 : tensor<2x24x24x320xf32>
    %cst_0 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %4 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<2x24x24x320xf32>
    %5 = stablehlo.divide %4, %3 : tensor<2x24x24x320xf32>
    %6 = stablehlo.multiply %arg0, %5 : tensor<2x24x24x320xf32>
    return %6 : tensor<2x24x24x320xf32>
  }
}
