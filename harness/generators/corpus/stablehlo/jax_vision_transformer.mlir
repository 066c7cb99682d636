module @jit_apply attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func public @main(%arg0: tensor<16x16x3x384xf32> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg1: tensor<384xf32> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg2: tensor<1x1x384xf32> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg3: tensor<1x197x384xf32> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg4: tensor<384xf32> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg5: tensor<384xf32> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg6: tensor<384x1152xf32> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg7: tensor<1152xf32> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg8: tensor<384x1536xf32> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg9: tensor<1536xf32> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg10: tensor<2x224x224x3xf32> {ttcore.argument_type = #ttcore.argument_type<input>}) -> (tensor<2x1536xf32>) {
    %0 = stablehlo.convolution(%arg10, %arg0) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f], window = {stride = [16, 16], pad = [[0, 0], [0, 0]], lhs_dilate = [1, 1], rhs_dilate = [1, 1], reverse = [false, false]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64, precision_config = [#stablehlo<precision DEFAULT>, #stablehlo<precision DEFAULT>]} : (tensor<2x224x224x3xf32>, tensor<16x16x3x384xf32>) -> tensor<2x14x14x384xf32>
    %1 = stablehlo.broadcast_in_dim %arg1, dims = [3] : (tensor<384xf32>) -> tensor<1x1x1x384xf32>
    %2 = stablehlo.broadcast_in_dim %1, dims = [0, 1, 2, 3] : (tensor<1x1x1x384xf32>) -> tensor<2x14x14x384xf32>
    %3 = stablehlo.add %0, %2 : tensor<2x14x14x384xf32>
    %4 = stablehlo.reshape %3 : (tensor<2x14x14x384xf32>) -> tensor<2x196x384xf32>
    %5 = stablehlo.reshape %arg2 : (tensor<1x1x384xf32>) -> tensor<1x1x1x1x1x384xf32>
    %6 = stablehlo.broadcast_in_dim %5, dims = [0, 1, 2, 3, 4, 5] : (tensor<1x1x1x1x1x384xf32>) -> tensor<2x1x1x1x1x384xf32>
    %7 = stablehlo.reshape %6 : (tensor<2x1x1x1x1x384xf32>) -> tensor<2x1x384xf32>
    %8 = stablehlo.concatenate %7, %4, dim = 1 : (tensor<2x1x384xf32>, tensor<2x196x384xf32>) -> tensor<2x197x384xf32>
    %9 = stablehlo.broadcast_in_dim %arg3, dims = [0, 1, 2] : (tensor<1x197x384xf32>) -> tensor<2x197x384xf32>
    %10 = stablehlo.add %8, %9 : tensor<2x197x384xf32>
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %11 = stablehlo.reduce(%10 init: %cst) applies stablehlo.add across dimensions = [2] : (tensor<2x197x384xf32>, tensor<f32>) -> tensor<2x197xf32>
    %12 = stablehlo.broadcast_in_dim %11, dims = [0, 1] : (tensor<2x197xf32>) -> tensor<2x197x1xf32>
    %cst_0 = stablehlo.constant dense<3.840000e+02> : tensor<f32>
    %13 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<2x197x1xf32>
    %14 = stablehlo.divide %12, %13 : tensor<2x197x1xf32>
    %15 = stablehlo.broadcast_in_dim %14, dims = [0, 1, 2] : (tensor<2x197x1xf32>) -> tensor<2x197x384xf32>
    %16 = stablehlo.subtract %10, %15 : tensor<2x197x384xf32>
    %17 = chlo.square %16 : tensor<2x197x384xf32> -> tensor<2x197x384xf32>
    %cst_1 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %18 = stablehlo.reduce(%17 init: %cst_1) applies stablehlo.add across dimensions = [2] : (tensor<2x197x384xf32>, tensor<f32>) -> tensor<2x197xf32>
    %19 = stablehlo.broadcast_in_dim %18, dims = [0, 1] : (tensor<2x197xf32>) -> tensor<2x197x1xf32>
    %cst_2 = stablehlo.constant dense<3.840000e+02> : tensor<f32>
    %20 = stablehlo.broadcast_in_dim %cst_2, dims = [] : (tensor<f32>) -> tensor<2x197x1xf32>
    %21 = stablehlo.divide %19, %20 : tensor<2x197x1xf32>
    %cst_3 = stablehlo.constant dense<9.99999974E-6> : tensor<f32>
    %22 = stablehlo.broadcast_in_dim %cst_3, dims = [] : (tensor<f32>) -> tensor<2x197x1xf32>
    %23 = stablehlo.add %21, %22 : tensor<2x197x1xf32>
    %24 = stablehlo.rsqrt %23 : tensor<2x197x1xf32>
    %25 = stablehlo.broadcast_in_dim %24, dims = [0, 1, 2] : (tensor<2x197x1xf32>) -> tensor<2x197x384xf32>
    %26 = stablehlo.multiply %16, %25 : tensor<2x197x384xf32>
    %27 = stablehlo.broadcast_in_dim %arg4, dims = [2] : (tensor<384xf32>) -> tensor<1x1x384xf32>
    %28 = stablehlo.broadcast_in_dim %27, dims = [0, 1, 2] : (tensor<1x1x384xf32>) -> tensor<2x197x384xf32>
    %29 = stablehlo.multiply %26, %28 : tensor<2x197x384xf32>
    %30 = stablehlo.broadcast_in_dim %arg5, dims = [2] : (tensor<384xf32>) -> tensor<1x1x384xf32>
    %31 = stablehlo.broadcast_in_dim %30, dims = [0, 1, 2] : (tensor<1x1x384xf32>) -> tensor<2x197x384xf32>
    %32 = stablehlo.add %29, %31 : tensor<2x197x384xf32>
    %33 = stablehlo.dot_general %32, %arg6, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<2x197x384xf32>, tensor<384x1152xf32>) -> tensor<2x197x1152xf32>
    %34 = stablehlo.broadcast_in_dim %arg7, dims = [2] : (tensor<1152xf32>) -> tensor<1x1x1152xf32>
    %35 = stablehlo.broadcast_in_dim %34, dims = [0, 1, 2] : (tensor<1x1x1152xf32>) -> tensor<2x197x1152xf32>
    %36 = stablehlo.add %33, %35 : tensor<2x197x1152xf32>
    %37 = stablehlo.reshape %36 : (tensor<2x197x1152xf32>) -> tensor<2x197x3x6x64xf32>
    %38 = stablehlo.transpose %37, dims = [2, 0, 3, 1, 4] : (tensor<2x197x3x6x64xf32>) -> tensor<3x2x6x197x64xf32>
    %39 = stablehlo.slice %38 [0:1, 0:2, 0:6, 0:197, 0:64] : (tensor<3x2x6x197x64xf32>) -> tensor<1x2x6x197x64xf32>
    %40 = stablehlo.reshape %39 : (tensor<1x2x6x197x64xf32>) -> tensor<2x6x197x64xf32>
    %41 = stablehlo.slice %38 [1:2, 0:2, 0:6, 0:197, 0:64] : (tensor<3x2x6x197x64xf32>) -> tensor<1x2x6x197x64xf32>
    %42 = stablehlo.reshape %41 : (tensor<1x2x6x197x64xf32>) -> tensor<2x6x197x64xf32>
    %43 = stablehlo.slice %38 [2:3, 0:2, 0:6, 0:197, 0:64] : (tensor<3x2x6x197x64xf32>) -> tensor<1x2x6x197x64xf32>
    %44 = stablehlo.reshape %43 : (tensor<1x2x6x197x64xf32>) -> tensor<2x6x197x64xf32>
    %45 = stablehlo.dot_general %40, %42, batching_dims = [0, 1] x [0, 1], contracting_dims = [3] x [3], precision = [DEFAULT, DEFAULT] : (tensor<2x6x197x64xf32>, tensor<2x6x197x64xf32>) -> tensor<2x6x197x197xf32>
    %cst_4 = stablehlo.constant dense<1.250000e-01> : tensor<f32>
    %46 = stablehlo.broadcast_in_dim %cst_4, dims = [] : (tensor<f32>) -> tensor<2x6x197x197xf32>
    %47 = stablehlo.multiply %45, %46 : tensor<2x6x197x197xf32>
    %cst_5 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %48 = stablehlo.reduce(%47 init: %cst_5) applies stablehlo.maximum across dimensions = [3] : (tensor<2x6x197x197xf32>, tensor<f32>) -> tensor<2x6x197xf32>
    %cst_6 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %49 = stablehlo.broadcast_in_dim %cst_6, dims = [] : (tensor<f32>) -> tensor<2x6x197xf32>
    %50 = stablehlo.maximum %49, %48 : tensor<2x6x197xf32>
    %51 = stablehlo.broadcast_in_dim %50, dims = [0, 1, 2] : (tensor<2x6x197xf32>) -> tensor<2x6x197x1xf32>
    %52 = stablehlo.broadcast_in_dim %51, dims = [0, 1, 2, 3] : (tensor<2x6x197x1xf32>) -> tensor<2x6x197x197xf32>
    %53 = stablehlo.subtract %47, %52 : tensor<2x6x197x197xf32>
    %54 = stablehlo.exponential %53 : tensor<2x6x197x197xf32>
    %cst_7 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %55 = stablehlo.reduce(%54 init: %cst_7) applies stablehlo.add across dimensions = [3] : (tensor<2x6x197x197xf32>, tensor<f32>) -> tensor<2x6x197xf32>
    %56 = stablehlo.broadcast_in_dim %55, dims = [0, 1, 2] : (tensor<2x6x197xf32>) -> tensor<2x6x197x1xf32>
    %57 = stablehlo.broadcast_in_dim %56, dims = [0, 1, 2, 3] : (tensor<2x6x197x1xf32>) -> tensor<2x6x197x197xf32>
    %58 = stablehlo.divide %54, %57 : tensor<2x6x197x197xf32>
    %59 = stablehlo.dot_general %58, %44, batching_dims = [0, 1] x [0, 1], contracting_dims = [3] x [2], precision = [DEFAULT, DEFAULT] : (tensor<2x6x197x197xf32>, tensor<2x6x197x64xf32>) -> tensor<2x6x197x64xf32>
    %60 = stablehlo.transpose %59, dims = [0, 2, 1, 3] : (tensor<2x6x197x64xf32>) -> tensor<2x197x6x64xf32>
    %61 = stablehlo.reshape %60 : (tensor<2x197x6x64xf32>) -> tensor<2x197x384xf32>
    %62 = stablehlo.add %10, %61 : tensor<2x197x384xf32>
    %63 = stablehlo.dot_general %62, %arg8, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<2x197x384xf32>, tensor<384x1536xf32>) -> tensor<2x197x1536xf32>
    %64 = stablehlo.broadcast_in_dim %arg9, dims = [2] : (tensor<1536xf32>) -> tensor<1x1x1536xf32>
    %65 = stablehlo.broadcast_in_dim %64, dims = [0, 1, 2] : (tensor<1x1x1536xf32>) -> tensor<2x197x1536xf32>
    %66 = stablehlo.add %63, %65 : tensor<2x197x1536xf32>
    %67 = stablehlo.multiply %66, %66 : tensor<2x197x1536xf32>
    %68 = stablehlo.multiply %67, %66 : tensor<2x197x1536xf32>
    %cst_8 = stablehlo.constant dense<4.471500e-02> : tensor<f32>
    %69 = stablehlo.broadcast_in_dim %cst_8, dims = [] : (tensor<f32>) -> tensor<2x197x1536xf32>
    %70 = stablehlo.multiply %69, %68 : tensor<2x197x1536xf32>
    %71 = stablehlo.add %66, %70 : tensor<2x197x1536xf32>
    %cst_9 = stablehlo.constant dense<0.797884583> : tensor<f32>
    %72 = stablehlo.broadcast_in_dim %cst_9, dims = [] : (tensor<f32>) -> tensor<2x197x1536xf32>
    %73 = stablehlo.multiply %72, %71 : tensor<2x197x1536xf32>
    %74 = stablehlo.tanh %73 : tensor<2x197x1536xf32>
    %cst_10 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %75 = stablehlo.broadcast_in_dim %cst_10, dims = [] : (tensor<f32>) -> tensor<2x197x1536xf32>
    %76 = stablehlo.add %75, %74 : tensor<2x197x1536xf32>
    %cst_11 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %77 = stablehlo.broadcast_in_dim %cst_11, dims = [] : (tensor<f32>) -> tensor<2x197x1536xf32>
    %78 = stablehlo.multiply %77, %76 : tensor<2x197x1536xf32>
    %79 = stablehlo.multiply %66, %78 : tensor<2x197x1536xf32>
    %80 = stablehlo.slice %79 [0:2, 0:1, 0:1536] : (tensor<2x197x1536xf32>) -> tensor<2x1x1536xf32>
    %81 = stablehlo.reshape %80 : (tensor<2x1x1536xf32>) -> tensor<2x1536xf32>
    return %81 : tensor<2x1536xf32>
  }
}
