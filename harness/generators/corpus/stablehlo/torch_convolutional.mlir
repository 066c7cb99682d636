module {
  func.func @main(%arg0: tensor<64x3x7x7xbf16> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg1: tensor<64xbf16> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg2: tensor<64xbf16> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg3: tensor<64xbf16> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg4: tensor<64xbf16> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg5: tensor<64x1x3x3xbf16> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg6: tensor<64xbf16> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg7: tensor<1000x64xbf16> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg8: tensor<1000xbf16> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg9: tensor<2x3x224x224xbf16> {ttcore.argument_type = #ttcore.argument_type<input>}) -> (tensor<2x64x28x28xbf16>, tensor<2x64x28x28xbf16>, tensor<2x1000xbf16>) {
    %cst = stablehlo.constant dense<6.000000e+00> : tensor<bf16>
    %cst_0 = stablehlo.constant dense<0.000000e+00> : tensor<bf16>
    %cst_1 = stablehlo.constant dense<1.000000e+00> : tensor<64xf32>
    %cst_2 = stablehlo.constant dense<0.000000e+00> : tensor<2x64x112x112xbf16>
    %cst_3 = stablehlo.constant dense<0xFF80> : tensor<bf16>
    %cst_4 = stablehlo.constant dense<0x7F800000> : tensor<f32>
    %cst_5 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %cst_6 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %cst_7 = arith.constant dense<1.000000e-05> : tensor<1xf64>
    %cst_8 = arith.constant dense<1> : tensor<1xi64>
    %cst_9 = arith.constant dense<3> : tensor<1xi64>
    %cst_10 = arith.constant dense<0> : tensor<1xi64>
    %cst_11 = arith.constant dense<6> : tensor<1xi64>
    %cst_12 = arith.constant dense<3136> : tensor<1xi64>
    %0 = stablehlo.convolution(%arg9, %arg0) dim_numbers = [b, f, 0, 1]x[o, i, 0, 1]->[b, f, 0, 1], window = {stride = [2, 2], pad = [[3, 3], [3, 3]], rhs_dilate = [1, 1]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<2x3x224x224xbf16>, tensor<64x3x7x7xbf16>) -> tensor<2x64x112x112xbf16>
    %1 = stablehlo.convert %arg1 : (tensor<64xbf16>) -> tensor<64xf32>
    %2 = stablehlo.convert %arg2 : (tensor<64xbf16>) -> tensor<64xf32>
    %3 = stablehlo.convert %cst_7 : (tensor<1xf64>) -> tensor<1xf32>
    %4 = stablehlo.reshape %3 : (tensor<1xf32>) -> tensor<f32>
    %5 = stablehlo.broadcast_in_dim %4, dims = [] : (tensor<f32>) -> tensor<64xf32>
    %6 = stablehlo.add %2, %5 : tensor<64xf32>
    %7 = stablehlo.sqrt %6 : tensor<64xf32>
    %8 = stablehlo.divide %cst_1, %7 : tensor<64xf32>
    %9 = stablehlo.convert %cst_8 : (tensor<1xi64>) -> tensor<1xf32>
    %10 = stablehlo.reshape %9 : (tensor<1xf32>) -> tensor<f32>
    %11 = stablehlo.broadcast_in_dim %10, dims = [] : (tensor<f32>) -> tensor<64xf32>
    %12 = stablehlo.multiply %8, %11 : tensor<64xf32>
    %13 = stablehlo.reshape %1 : (tensor<64xf32>) -> tensor<64x1xf32>
    %14 = stablehlo.reshape %13 : (tensor<64x1xf32>) -> tensor<64x1x1xf32>
    %15 = stablehlo.reshape %12 : (tensor<64xf32>) -> tensor<64x1xf32>
    %16 = stablehlo.reshape %15 : (tensor<64x1xf32>) -> tensor<64x1x1xf32>
    %17 = stablehlo.convert %0 : (tensor<2x64x112x112xbf16>) -> tensor<2x64x112x112xf32>
    %18 = stablehlo.broadcast_in_dim %14, dims = [1, 2, 3] : (tensor<64x1x1xf32>) -> tensor<2x64x112x112xf32>
    %19 = stablehlo.subtract %17, %18 : tensor<2x64x112x112xf32>
    %20 = stablehlo.broadcast_in_dim %16, dims = [1, 2, 3] : (tensor<64x1x1xf32>) -> tensor<2x64x112x112xf32>
    %21 = stablehlo.multiply %19, %20 : tensor<2x64x112x112xf32>
    %22 = stablehlo.reshape %arg3 : (tensor<64xbf16>) -> tensor<64x1xbf16>
    %23 = stablehlo.reshape %22 : (tensor<64x1xbf16>) -> tensor<64x1x1xbf16>
    %24 = stablehlo.convert %23 : (tensor<64x1x1xbf16>) -> tensor<64x1x1xf32>
    %25 = stablehlo.broadcast_in_dim %24, dims = [1, 2, 3] : (tensor<64x1x1xf32>) -> tensor<2x64x112x112xf32>
    %26 = stablehlo.multiply %21, %25 : tensor<2x64x112x112xf32>
    %27 = stablehlo.reshape %arg4 : (tensor<64xbf16>) -> tensor<64x1xbf16>
    %28 = stablehlo.reshape %27 : (tensor<64x1xbf16>) -> tensor<64x1x1xbf16>
    %29 = stablehlo.convert %28 : (tensor<64x1x1xbf16>) -> tensor<64x1x1xf32>
    %30 = stablehlo.broadcast_in_dim %29, dims = [1, 2, 3] : (tensor<64x1x1xf32>) -> tensor<2x64x112x112xf32>
    %31 = stablehlo.add %26, %30 : tensor<2x64x112x112xf32>
    %32 = stablehlo.convert %31 : (tensor<2x64x112x112xf32>) -> tensor<2x64x112x112xbf16>
    %33 = stablehlo.maximum %32, %cst_2 : tensor<2x64x112x112xbf16>
    %34 = "stablehlo.reduce_window"(%33, %cst_3) <{padding = dense<[[0, 0], [0, 0], [1, 1], [1, 1]]> : tensor<4x2xi64>, window_dilations = array<i64: 1, 1, 1, 1>, window_dimensions = array<i64: 1, 1, 3, 3>, window_strides = array<i64: 1, 1, 2, 2>}> ({
    ^bb0(%arg10: tensor<bf16>, %arg11: tensor<bf16>):
      %84 = stablehlo.maximum %arg10, %arg11 : tensor<bf16>
      stablehlo.return %84 : tensor<bf16>
    }) : (tensor<2x64x112x112xbf16>, tensor<bf16>) -> tensor<2x64x56x56xbf16>
    %35 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<bf16>) -> tensor<2x64x56x56xbf16>
    %36 = stablehlo.maximum %34, %35 : tensor<2x64x56x56xbf16>
    %37 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<bf16>) -> tensor<2x64x56x56xbf16>
    %38 = stablehlo.minimum %36, %37 : tensor<2x64x56x56xbf16>
    %39 = stablehlo.convolution(%38, %arg5) dim_numbers = [b, f, 0, 1]x[o, i, 0, 1]->[b, f, 0, 1], window = {stride = [1, 1], pad = [[1, 1], [1, 1]], rhs_dilate = [1, 1]} {batch_group_count = 1 : i64, feature_group_count = 64 : i64} : (tensor<2x64x56x56xbf16>, tensor<64x1x3x3xbf16>) -> tensor<2x64x56x56xbf16>
    %40 = stablehlo.reshape %arg6 : (tensor<64xbf16>) -> tensor<64x1x1xbf16>
    %41 = stablehlo.broadcast_in_dim %40, dims = [1, 2, 3] : (tensor<64x1x1xbf16>) -> tensor<2x64x56x56xbf16>
    %42 = stablehlo.add %39, %41 : tensor<2x64x56x56xbf16>
    %43 = stablehlo.add %34, %42 : tensor<2x64x56x56xbf16>
    %44 = stablehlo.convert %43 : (tensor<2x64x56x56xbf16>) -> tensor<2x64x56x56xf32>
    %45 = stablehlo.convert %cst_9 : (tensor<1xi64>) -> tensor<1xf32>
    %46 = stablehlo.reshape %45 : (tensor<1xf32>) -> tensor<f32>
    %47 = stablehlo.broadcast_in_dim %46, dims = [] : (tensor<f32>) -> tensor<2x64x56x56xf32>
    %48 = stablehlo.add %44, %47 : tensor<2x64x56x56xf32>
    %49 = stablehlo.convert %cst_10 : (tensor<1xi64>) -> tensor<1xf32>
    %50 = stablehlo.reshape %49 : (tensor<1xf32>) -> tensor<f32>
    %51 = stablehlo.clamp %50, %48, %cst_4 : (tensor<f32>, tensor<2x64x56x56xf32>, tensor<f32>) -> tensor<2x64x56x56xf32>
    %52 = stablehlo.convert %cst_11 : (tensor<1xi64>) -> tensor<1xf32>
    %53 = stablehlo.reshape %52 : (tensor<1xf32>) -> tensor<f32>
    %54 = stablehlo.clamp %cst_5, %51, %53 : (tensor<f32>, tensor<2x64x56x56xf32>, tensor<f32>) -> tensor<2x64x56x56xf32>
    %55 = stablehlo.multiply %44, %54 : tensor<2x64x56x56xf32>
    %56 = stablehlo.broadcast_in_dim %53, dims = [] : (tensor<f32>) -> tensor<2x64x56x56xf32>
    %57 = stablehlo.divide %55, %56 : tensor<2x64x56x56xf32>
    %58 = stablehlo.convert %57 : (tensor<2x64x56x56xf32>) -> tensor<2x64x56x56xbf16>
    %59 = "stablehlo.reduce_window"(%58, %cst_0) <{padding = dense<[[0, 0], [0, 0], [1, 1], [1, 1]]> : tensor<4x2xi64>, window_dilations = array<i64: 1, 1, 1, 1>, window_dimensions = array<i64: 1, 1, 3, 3>, window_strides = array<i64: 1, 1, 2, 2>}> ({
    ^bb0(%arg10: tensor<bf16>, %arg11: tensor<bf16>):
      %84 = stablehlo.add %arg10, %arg11 : tensor<bf16>
      stablehlo.return %84 : tensor<bf16>
    }) : (tensor<2x64x56x56xbf16>, tensor<bf16>) -> tensor<2x64x28x28xbf16>
    %60 = stablehlo.convert %cst_6 : (tensor<f32>) -> tensor<bf16>
    %61 = stablehlo.broadcast_in_dim %60, dims = [] : (tensor<bf16>) -> tensor<2x64x56x56xbf16>
    %62 = "stablehlo.reduce_window"(%61, %cst_0) <{padding = dense<[[0, 0], [0, 0], [1, 1], [1, 1]]> : tensor<4x2xi64>, window_dilations = array<i64: 1, 1, 1, 1>, window_dimensions = array<i64: 1, 1, 3, 3>, window_strides = array<i64: 1, 1, 2, 2>}> ({
    ^bb0(%arg10: tensor<bf16>, %arg11: tensor<bf16>):
      %84 = stablehlo.add %arg10, %arg11 : tensor<bf16>
      stablehlo.return %84 : tensor<bf16>
    }) : (tensor<2x64x56x56xbf16>, tensor<bf16>) -> tensor<2x64x28x28xbf16>
    %63 = stablehlo.divide %59, %62 : tensor<2x64x28x28xbf16>
    %64 = "stablehlo.reduce_window"(%58, %cst_3) <{padding = dense<[[0, 0], [0, 0], [1, 1], [1, 1]]> : tensor<4x2xi64>, window_dilations = array<i64: 1, 1, 1, 1>, window_dimensions = array<i64: 1, 1, 3, 3>, window_strides = array<i64: 1, 1, 2, 2>}> ({
    ^bb0(%arg10: tensor<bf16>, %arg11: tensor<bf16>):
      %84 = stablehlo.maximum %arg10, %arg11 : tensor<bf16>
      stablehlo.return %84 : tensor<bf16>
    }) : (tensor<2x64x56x56xbf16>, tensor<bf16>) -> tensor<2x64x28x28xbf16>
    %65 = stablehlo.reduce(%58 init: %cst_0) applies stablehlo.add across dimensions = [2, 3] : (tensor<2x64x56x56xbf16>, tensor<bf16>) -> tensor<2x64xbf16>
    %66 = stablehlo.reshape %65 : (tensor<2x64xbf16>) -> tensor<2x64x1x1xbf16>
    %67 = stablehlo.convert %cst_12 : (tensor<1xi64>) -> tensor<1xbf16>
    %68 = stablehlo.reshape %67 : (tensor<1xbf16>) -> tensor<bf16>
    %69 = stablehlo.broadcast_in_dim %68, dims = [] : (tensor<bf16>) -> tensor<2x64x1x1xbf16>
    %70 = stablehlo.divide %66, %69 : tensor<2x64x1x1xbf16>
    %71 = stablehlo.reshape %70 : (tensor<2x64x1x1xbf16>) -> tensor<2x64xbf16>
    %72 = stablehlo.transpose %arg7, dims = [1, 0] : (tensor<1000x64xbf16>) -> tensor<64x1000xbf16>
    %73 = stablehlo.convert %arg8 : (tensor<1000xbf16>) -> tensor<1000xf32>
    %74 = stablehlo.convert %71 : (tensor<2x64xbf16>) -> tensor<2x64xf32>
    %75 = stablehlo.convert %72 : (tensor<64x1000xbf16>) -> tensor<64x1000xf32>
    %76 = stablehlo.dot_general %74, %75, contracting_dims = [1] x [0] : (tensor<2x64xf32>, tensor<64x1000xf32>) -> tensor<2x1000xf32>
    %77 = stablehlo.broadcast_in_dim %10, dims = [] : (tensor<f32>) -> tensor<2x1000xf32>
    %78 = stablehlo.multiply %76, %77 : tensor<2x1000xf32>
    %79 = stablehlo.broadcast_in_dim %10, dims = [] : (tensor<f32>) -> tensor<1000xf32>
    %80 = stablehlo.multiply %73, %79 : tensor<1000xf32>
    %81 = stablehlo.broadcast_in_dim %80, dims = [1] : (tensor<1000xf32>) -> tensor<2x1000xf32>
    %82 = stablehlo.add %78, %81 : tensor<2x1000xf32>
    %83 = stablehlo.convert %82 : (tensor<2x1000xf32>) -> tensor<2x1000xbf16>
    return %63, %64, %83 : tensor<2x64x28x28xbf16>, tensor<2x64x28x28xbf16>, tensor<2x1000xbf16>
  }
}
