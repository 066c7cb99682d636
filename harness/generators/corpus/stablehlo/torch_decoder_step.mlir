module {
  func.func @main(%arg0: tensor<512xbf16> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg1: tensor<512x512xbf16> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg2: tensor<128x512xbf16> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg3: tensor<2816x512xbf16> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg4: tensor<1x1x512xbf16> {ttcore.argument_type = #ttcore.argument_type<input>}, %arg5: tensor<1x1x1x64xbf16> {ttcore.argument_type = #ttcore.argument_type<input>}, %arg6: tensor<1x1x1x64xbf16> {ttcore.argument_type = #ttcore.argument_type<input>}, %arg7: tensor<1x2x159x64xbf16> {ttcore.argument_type = #ttcore.argument_type<input>}, %arg8: tensor<1x2x160x64xbf16> {ttcore.argument_type = #ttcore.argument_type<input>}, %arg9: tensor<1x1x1x160xbf16> {ttcore.argument_type = #ttcore.argument_type<input>}) -> (tensor<1x1x1408xbf16>, tensor<1x2x160x64xbf16>) {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %cst_0 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %cst_1 = arith.constant dense<2> : tensor<1xi64>
    %cst_2 = arith.constant dense<512> : tensor<1xi64>
    %cst_3 = arith.constant dense<9.9999999999999995E-7> : tensor<1xf64>
    %cst_4 = arith.constant dense<1.250000e-01> : tensor<1xf64>
    %0 = stablehlo.convert %arg4 : (tensor<1x1x512xbf16>) -> tensor<1x1x512xf32>
    %1 = stablehlo.convert %cst_1 : (tensor<1xi64>) -> tensor<1xf32>
    %2 = stablehlo.reshape %1 : (tensor<1xf32>) -> tensor<f32>
    %3 = stablehlo.broadcast_in_dim %2, dims = [] : (tensor<f32>) -> tensor<1x1x512xf32>
    %4 = stablehlo.power %0, %3 : tensor<1x1x512xf32>
    %5 = stablehlo.reduce(%4 init: %cst) applies stablehlo.add across dimensions = [2] : (tensor<1x1x512xf32>, tensor<f32>) -> tensor<1x1xf32>
    %6 = stablehlo.reshape %5 : (tensor<1x1xf32>) -> tensor<1x1x1xf32>
    %7 = stablehlo.convert %cst_2 : (tensor<1xi64>) -> tensor<1xf32>
    %8 = stablehlo.reshape %7 : (tensor<1xf32>) -> tensor<f32>
    %9 = stablehlo.broadcast_in_dim %8, dims = [] : (tensor<f32>) -> tensor<1x1x1xf32>
    %10 = stablehlo.divide %6, %9 : tensor<1x1x1xf32>
    %11 = stablehlo.convert %cst_3 : (tensor<1xf64>) -> tensor<1xf32>
    %12 = stablehlo.reshape %11 : (tensor<1xf32>) -> tensor<f32>
    %13 = stablehlo.broadcast_in_dim %12, dims = [] : (tensor<f32>) -> tensor<1x1x1xf32>
    %14 = stablehlo.add %10, %13 : tensor<1x1x1xf32>
    %15 = stablehlo.rsqrt %14 : tensor<1x1x1xf32>
    %16 = stablehlo.broadcast_in_dim %15, dims = [0, 1, 2] : (tensor<1x1x1xf32>) -> tensor<1x1x512xf32>
    %17 = stablehlo.multiply %0, %16 : tensor<1x1x512xf32>
    %18 = stablehlo.convert %17 : (tensor<1x1x512xf32>) -> tensor<1x1x512xbf16>
    %19 = stablehlo.broadcast_in_dim %arg0, dims = [2] : (tensor<512xbf16>) -> tensor<1x1x512xbf16>
    %20 = stablehlo.multiply %19, %18 : tensor<1x1x512xbf16>
    %21 = stablehlo.transpose %arg1, dims = [1, 0] : (tensor<512x512xbf16>) -> tensor<512x512xbf16>
    %22 = stablehlo.reshape %20 : (tensor<1x1x512xbf16>) -> tensor<1x512xbf16>
    %23 = stablehlo.dot_general %22, %21, contracting_dims = [1] x [0] : (tensor<1x512xbf16>, tensor<512x512xbf16>) -> tensor<1x512xbf16>
    %24 = stablehlo.reshape %23 : (tensor<1x512xbf16>) -> tensor<1x1x512xbf16>
    %25 = stablehlo.reshape %24 : (tensor<1x1x512xbf16>) -> tensor<1x1x8x64xbf16>
    %26 = stablehlo.transpose %25, dims = [0, 2, 1, 3] : (tensor<1x1x8x64xbf16>) -> tensor<1x8x1x64xbf16>
    %27 = stablehlo.slice %26 [0:1, 0:8, 0:1, 0:32] : (tensor<1x8x1x64xbf16>) -> tensor<1x8x1x32xbf16>
    %28 = stablehlo.slice %26 [0:1, 0:8, 0:1, 32:64] : (tensor<1x8x1x64xbf16>) -> tensor<1x8x1x32xbf16>
    %29 = stablehlo.broadcast_in_dim %arg5, dims = [0, 1, 2, 3] : (tensor<1x1x1x64xbf16>) -> tensor<1x8x1x64xbf16>
    %30 = stablehlo.multiply %26, %29 : tensor<1x8x1x64xbf16>
    %31 = stablehlo.negate %28 : tensor<1x8x1x32xbf16>
    %32 = stablehlo.concatenate %31, %27, dim = 3 : (tensor<1x8x1x32xbf16>, tensor<1x8x1x32xbf16>) -> tensor<1x8x1x64xbf16>
    %33 = stablehlo.broadcast_in_dim %arg6, dims = [0, 1, 2, 3] : (tensor<1x1x1x64xbf16>) -> tensor<1x8x1x64xbf16>
    %34 = stablehlo.multiply %32, %33 : tensor<1x8x1x64xbf16>
    %35 = stablehlo.add %30, %34 : tensor<1x8x1x64xbf16>
    %36 = stablehlo.transpose %arg2, dims = [1, 0] : (tensor<128x512xbf16>) -> tensor<512x128xbf16>
    %37 = stablehlo.dot_general %22, %36, contracting_dims = [1] x [0] : (tensor<1x512xbf16>, tensor<512x128xbf16>) -> tensor<1x128xbf16>
    %38 = stablehlo.reshape %37 : (tensor<1x128xbf16>) -> tensor<1x1x128xbf16>
    %39 = stablehlo.reshape %38 : (tensor<1x1x128xbf16>) -> tensor<1x1x2x64xbf16>
    %40 = stablehlo.transpose %39, dims = [0, 2, 1, 3] : (tensor<1x1x2x64xbf16>) -> tensor<1x2x1x64xbf16>
    %41 = stablehlo.slice %40 [0:1, 0:2, 0:1, 0:32] : (tensor<1x2x1x64xbf16>) -> tensor<1x2x1x32xbf16>
    %42 = stablehlo.slice %40 [0:1, 0:2, 0:1, 32:64] : (tensor<1x2x1x64xbf16>) -> tensor<1x2x1x32xbf16>
    %43 = stablehlo.broadcast_in_dim %arg5, dims = [0, 1, 2, 3] : (tensor<1x1x1x64xbf16>) -> tensor<1x2x1x64xbf16>
    %44 = stablehlo.multiply %40, %43 : tensor<1x2x1x64xbf16>
    %45 = stablehlo.negate %42 : tensor<1x2x1x32xbf16>
    %46 = stablehlo.concatenate %45, %41, dim = 3 : (tensor<1x2x1x32xbf16>, tensor<1x2x1x32xbf16>) -> tensor<1x2x1x64xbf16>
    %47 = stablehlo.broadcast_in_dim %arg6, dims = [0, 1, 2, 3] : (tensor<1x1x1x64xbf16>) -> tensor<1x2x1x64xbf16>
    %48 = stablehlo.multiply %46, %47 : tensor<1x2x1x64xbf16>
    %49 = stablehlo.add %44, %48 : tensor<1x2x1x64xbf16>
    %50 = stablehlo.concatenate %arg7, %49, dim = 2 : (tensor<1x2x159x64xbf16>, tensor<1x2x1x64xbf16>) -> tensor<1x2x160x64xbf16>
    %51 = stablehlo.reshape %50 : (tensor<1x2x160x64xbf16>) -> tensor<1x2x1x160x64xbf16>
    %52 = stablehlo.broadcast_in_dim %51, dims = [0, 1, 2, 3, 4] : (tensor<1x2x1x160x64xbf16>) -> tensor<1x2x4x160x64xbf16>
    %53 = stablehlo.reshape %52 : (tensor<1x2x4x160x64xbf16>) -> tensor<1x8x160x64xbf16>
    %54 = stablehlo.transpose %53, dims = [0, 1, 3, 2] : (tensor<1x8x160x64xbf16>) -> tensor<1x8x64x160xbf16>
    %55 = stablehlo.reshape %35 : (tensor<1x8x1x64xbf16>) -> tensor<8x1x64xbf16>
    %56 = stablehlo.reshape %54 : (tensor<1x8x64x160xbf16>) -> tensor<8x64x160xbf16>
    %57 = stablehlo.broadcast_in_dim %56, dims = [0, 1, 2] : (tensor<8x64x160xbf16>) -> tensor<8x64x160xbf16>
    %58 = stablehlo.dot_general %55, %57, batching_dims = [0] x [0], contracting_dims = [2] x [1] : (tensor<8x1x64xbf16>, tensor<8x64x160xbf16>) -> tensor<8x1x160xbf16>
    %59 = stablehlo.reshape %58 : (tensor<8x1x160xbf16>) -> tensor<1x8x1x160xbf16>
    %60 = stablehlo.convert %cst_4 : (tensor<1xf64>) -> tensor<1xbf16>
    %61 = stablehlo.reshape %60 : (tensor<1xbf16>) -> tensor<bf16>
    %62 = stablehlo.broadcast_in_dim %61, dims = [] : (tensor<bf16>) -> tensor<1x8x1x160xbf16>
    %63 = stablehlo.multiply %59, %62 : tensor<1x8x1x160xbf16>
    %64 = stablehlo.broadcast_in_dim %arg9, dims = [0, 1, 2, 3] : (tensor<1x1x1x160xbf16>) -> tensor<1x8x1x160xbf16>
    %65 = stablehlo.add %63, %64 : tensor<1x8x1x160xbf16>
    %66 = stablehlo.convert %65 : (tensor<1x8x1x160xbf16>) -> tensor<1x8x1x160xf32>
    %67 = stablehlo.reduce(%66 init: %cst_0) applies stablehlo.maximum across dimensions = [3] : (tensor<1x8x1x160xf32>, tensor<f32>) -> tensor<1x8x1xf32>
    %68 = stablehlo.reshape %67 : (tensor<1x8x1xf32>) -> tensor<1x8x1x1xf32>
    %69 = stablehlo.broadcast_in_dim %68, dims = [0, 1, 2, 3] : (tensor<1x8x1x1xf32>) -> tensor<1x8x1x160xf32>
    %70 = stablehlo.subtract %66, %69 : tensor<1x8x1x160xf32>
    %71 = stablehlo.exponential %70 : tensor<1x8x1x160xf32>
    %72 = stablehlo.reduce(%71 init: %cst) applies stablehlo.add across dimensions = [3] : (tensor<1x8x1x160xf32>, tensor<f32>) -> tensor<1x8x1xf32>
    %73 = stablehlo.reshape %72 : (tensor<1x8x1xf32>) -> tensor<1x8x1x1xf32>
    %74 = stablehlo.broadcast_in_dim %73, dims = [0, 1, 2, 3] : (tensor<1x8x1x1xf32>) -> tensor<1x8x1x160xf32>
    %75 = stablehlo.divide %71, %74 : tensor<1x8x1x160xf32>
    %76 = stablehlo.convert %75 : (tensor<1x8x1x160xf32>) -> tensor<1x8x1x160xbf16>
    %77 = stablehlo.reshape %arg8 : (tensor<1x2x160x64xbf16>) -> tensor<1x2x1x160x64xbf16>
    %78 = stablehlo.broadcast_in_dim %77, dims = [0, 1, 2, 3, 4] : (tensor<1x2x1x160x64xbf16>) -> tensor<1x2x4x160x64xbf16>
    %79 = stablehlo.reshape %78 : (tensor<1x2x4x160x64xbf16>) -> tensor<1x8x160x64xbf16>
    %80 = stablehlo.reshape %76 : (tensor<1x8x1x160xbf16>) -> tensor<8x1x160xbf16>
    %81 = stablehlo.reshape %79 : (tensor<1x8x160x64xbf16>) -> tensor<8x160x64xbf16>
    %82 = stablehlo.broadcast_in_dim %81, dims = [0, 1, 2] : (tensor<8x160x64xbf16>) -> tensor<8x160x64xbf16>
    %83 = stablehlo.dot_general %80, %82, batching_dims = [0] x [0], contracting_dims = [2] x [1] : (tensor<8x1x160xbf16>, tensor<8x160x64xbf16>) -> tensor<8x1x64xbf16>
    %84 = stablehlo.reshape %83 : (tensor<8x1x64xbf16>) -> tensor<1x8x1x64xbf16>
    %85 = stablehlo.transpose %84, dims = [0, 2, 1, 3] : (tensor<1x8x1x64xbf16>) -> tensor<1x1x8x64xbf16>
    %86 = stablehlo.reshape %85 : (tensor<1x1x8x64xbf16>) -> tensor<1x1x512xbf16>
    %87 = stablehlo.add %arg4, %86 : tensor<1x1x512xbf16>
    %88 = stablehlo.transpose %arg3, dims = [1, 0] : (tensor<2816x512xbf16>) -> tensor<512x2816xbf16>
    %89 = stablehlo.reshape %87 : (tensor<1x1x512xbf16>) -> tensor<1x512xbf16>
    %90 = stablehlo.dot_general %89, %88, contracting_dims = [1] x [0] : (tensor<1x512xbf16>, tensor<512x2816xbf16>) -> tensor<1x2816xbf16>
    %91 = stablehlo.reshape %90 : (tensor<1x2816xbf16>) -> tensor<1x1x2816xbf16>
    %92 = stablehlo.slice %91 [0:1, 0:1, 0:1408] : (tensor<1x1x2816xbf16>) -> tensor<1x1x1408xbf16>
    %93 = stablehlo.slice %91 [0:1, 0:1, 1408:2816] : (tensor<1x1x2816xbf16>) -> tensor<1x1x1408xbf16>
    %94 = stablehlo.convert %92 : (tensor<1x1x1408xbf16>) -> tensor<1x1x1408xf32>
    %95 = stablehlo.logistic %94 : tensor<1x1x1408xf32>
    %96 = stablehlo.multiply %94, %95 : tensor<1x1x1408xf32>
    %97 = stablehlo.convert %96 : (tensor<1x1x1408xf32>) -> tensor<1x1x1408xbf16>
    %98 = stablehlo.multiply %97, %93 : tensor<1x1x1408xbf16>
    return %98, %50 : tensor<1x1x1408xbf16>, tensor<1x2x160x64xbf16>
  }
}
