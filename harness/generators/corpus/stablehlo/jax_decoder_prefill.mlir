module @jit_apply attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func public @main(%arg0: tensor<32000x512xbf16> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg1: tensor<512xbf16> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg2: tensor<512x512xbf16> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg3: tensor<512x128xbf16> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg4: tensor<512x128xbf16> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg5: tensor<512x512xbf16> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg6: tensor<512x1408xbf16> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg7: tensor<512x1408xbf16> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg8: tensor<1408x512xbf16> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg9: tensor<1x160xi32> {ttcore.argument_type = #ttcore.argument_type<input>}, %arg10: tensor<1x160xi32> {ttcore.argument_type = #ttcore.argument_type<input>}, %arg11: tensor<1x2x1024x64xbf16> {ttcore.argument_type = #ttcore.argument_type<input>}) -> (tensor<1x512xbf16>, tensor<1x2x1024x64xbf16>) {
    %c = stablehlo.constant dense<0> : tensor<i32>
    %0 = stablehlo.broadcast_in_dim %c, dims = [] : (tensor<i32>) -> tensor<1x160xi32>
    %1 = stablehlo.compare LT, %arg9, %0, SIGNED : (tensor<1x160xi32>, tensor<1x160xi32>) -> tensor<1x160xi1>
    %c_0 = stablehlo.constant dense<32000> : tensor<i32>
    %2 = stablehlo.broadcast_in_dim %c_0, dims = [] : (tensor<i32>) -> tensor<1x160xi32>
    %3 = stablehlo.add %arg9, %2 : tensor<1x160xi32>
    %4 = stablehlo.select %1, %3, %arg9 : tensor<1x160xi1>, tensor<1x160xi32>
    %5 = stablehlo.broadcast_in_dim %4, dims = [0, 1] : (tensor<1x160xi32>) -> tensor<1x160x1xi32>
    %6 = "stablehlo.gather"(%arg0, %5) <{dimension_numbers = #stablehlo.gather<offset_dims = [2], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 2>, indices_are_sorted = false, slice_sizes = array<i64: 1, 512>}> : (tensor<32000x512xbf16>, tensor<1x160x1xi32>) -> tensor<1x160x512xbf16>
    %7 = stablehlo.convert %6 : (tensor<1x160x512xbf16>) -> tensor<1x160x512xf32>
    %8 = stablehlo.multiply %7, %7 : tensor<1x160x512xf32>
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %9 = stablehlo.reduce(%8 init: %cst) applies stablehlo.add across dimensions = [2] : (tensor<1x160x512xf32>, tensor<f32>) -> tensor<1x160xf32>
    %10 = stablehlo.broadcast_in_dim %9, dims = [0, 1] : (tensor<1x160xf32>) -> tensor<1x160x1xf32>
    %cst_1 = stablehlo.constant dense<5.120000e+02> : tensor<f32>
    %11 = stablehlo.broadcast_in_dim %cst_1, dims = [] : (tensor<f32>) -> tensor<1x160x1xf32>
    %12 = stablehlo.divide %10, %11 : tensor<1x160x1xf32>
    %cst_2 = stablehlo.constant dense<9.99999997E-7> : tensor<f32>
    %13 = stablehlo.broadcast_in_dim %cst_2, dims = [] : (tensor<f32>) -> tensor<1x160x1xf32>
    %14 = stablehlo.add %12, %13 : tensor<1x160x1xf32>
    %15 = stablehlo.rsqrt %14 : tensor<1x160x1xf32>
    %16 = stablehlo.broadcast_in_dim %15, dims = [0, 1, 2] : (tensor<1x160x1xf32>) -> tensor<1x160x512xf32>
    %17 = stablehlo.multiply %7, %16 : tensor<1x160x512xf32>
    %18 = stablehlo.convert %17 : (tensor<1x160x512xf32>) -> tensor<1x160x512xbf16>
    %19 = stablehlo.broadcast_in_dim %arg1, dims = [2] : (tensor<512xbf16>) -> tensor<1x1x512xbf16>
    %20 = stablehlo.broadcast_in_dim %19, dims = [0, 1, 2] : (tensor<1x1x512xbf16>) -> tensor<1x160x512xbf16>
    %21 = stablehlo.multiply %20, %18 : tensor<1x160x512xbf16>
    %22 = stablehlo.broadcast_in_dim %arg10, dims = [0, 1] : (tensor<1x160xi32>) -> tensor<1x160x1xi32>
    %23 = stablehlo.iota dim = 0 : tensor<32xi32>
    %c_3 = stablehlo.constant dense<2> : tensor<i32>
    %24 = stablehlo.broadcast_in_dim %c_3, dims = [] : (tensor<i32>) -> tensor<32xi32>
    %25 = stablehlo.multiply %24, %23 : tensor<32xi32>
    %c_4 = stablehlo.constant dense<0> : tensor<i32>
    %26 = stablehlo.broadcast_in_dim %c_4, dims = [] : (tensor<i32>) -> tensor<32xi32>
    %27 = stablehlo.add %26, %25 : tensor<32xi32>
    %28 = stablehlo.convert %27 : (tensor<32xi32>) -> tensor<32xf32>
    %cst_5 = stablehlo.constant dense<6.400000e+01> : tensor<f32>
    %29 = stablehlo.broadcast_in_dim %cst_5, dims = [] : (tensor<f32>) -> tensor<32xf32>
    %30 = stablehlo.divide %28, %29 : tensor<32xf32>
    %cst_6 = stablehlo.constant dense<1.000000e+04> : tensor<f32>
    %31 = stablehlo.broadcast_in_dim %cst_6, dims = [] : (tensor<f32>) -> tensor<32xf32>
    %32 = stablehlo.power %31, %30 : tensor<32xf32>
    %33 = stablehlo.convert %22 : (tensor<1x160x1xi32>) -> tensor<1x160x1xf32>
    %34 = stablehlo.broadcast_in_dim %32, dims = [2] : (tensor<32xf32>) -> tensor<1x1x32xf32>
    %35 = stablehlo.broadcast_in_dim %33, dims = [0, 1, 2] : (tensor<1x160x1xf32>) -> tensor<1x160x32xf32>
    %36 = stablehlo.broadcast_in_dim %34, dims = [0, 1, 2] : (tensor<1x1x32xf32>) -> tensor<1x160x32xf32>
    %37 = stablehlo.divide %35, %36 : tensor<1x160x32xf32>
    %38 = stablehlo.concatenate %37, %37, dim = 2 : (tensor<1x160x32xf32>, tensor<1x160x32xf32>) -> tensor<1x160x64xf32>
    %39 = stablehlo.broadcast_in_dim %38, dims = [0, 2, 3] : (tensor<1x160x64xf32>) -> tensor<1x1x160x64xf32>
    %40 = stablehlo.cosine %39 : tensor<1x1x160x64xf32>
    %41 = stablehlo.convert %40 : (tensor<1x1x160x64xf32>) -> tensor<1x1x160x64xbf16>
    %42 = stablehlo.sine %39 : tensor<1x1x160x64xf32>
    %43 = stablehlo.convert %42 : (tensor<1x1x160x64xf32>) -> tensor<1x1x160x64xbf16>
    %44 = stablehlo.dot_general %21, %arg2, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<1x160x512xbf16>, tensor<512x512xbf16>) -> tensor<1x160x512xbf16>
    %45 = stablehlo.reshape %44 : (tensor<1x160x512xbf16>) -> tensor<1x160x8x64xbf16>
    %46 = stablehlo.transpose %45, dims = [0, 2, 1, 3] : (tensor<1x160x8x64xbf16>) -> tensor<1x8x160x64xbf16>
    %47 = stablehlo.dot_general %21, %arg3, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<1x160x512xbf16>, tensor<512x128xbf16>) -> tensor<1x160x128xbf16>
    %48 = stablehlo.reshape %47 : (tensor<1x160x128xbf16>) -> tensor<1x160x2x64xbf16>
    %49 = stablehlo.transpose %48, dims = [0, 2, 1, 3] : (tensor<1x160x2x64xbf16>) -> tensor<1x2x160x64xbf16>
    %50 = stablehlo.dot_general %21, %arg4, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<1x160x512xbf16>, tensor<512x128xbf16>) -> tensor<1x160x128xbf16>
    %51 = stablehlo.reshape %50 : (tensor<1x160x128xbf16>) -> tensor<1x160x2x64xbf16>
    %52 = stablehlo.transpose %51, dims = [0, 2, 1, 3] : (tensor<1x160x2x64xbf16>) -> tensor<1x2x160x64xbf16>
    %53 = stablehlo.slice %46 [0:1, 0:8, 0:160, 0:32] : (tensor<1x8x160x64xbf16>) -> tensor<1x8x160x32xbf16>
    %54 = stablehlo.slice %46 [0:1, 0:8, 0:160, 32:64] : (tensor<1x8x160x64xbf16>) -> tensor<1x8x160x32xbf16>
    %55 = stablehlo.broadcast_in_dim %41, dims = [0, 1, 2, 3] : (tensor<1x1x160x64xbf16>) -> tensor<1x8x160x64xbf16>
    %56 = stablehlo.multiply %46, %55 : tensor<1x8x160x64xbf16>
    %57 = stablehlo.negate %54 : tensor<1x8x160x32xbf16>
    %58 = stablehlo.concatenate %57, %53, dim = 3 : (tensor<1x8x160x32xbf16>, tensor<1x8x160x32xbf16>) -> tensor<1x8x160x64xbf16>
    %59 = stablehlo.broadcast_in_dim %43, dims = [0, 1, 2, 3] : (tensor<1x1x160x64xbf16>) -> tensor<1x8x160x64xbf16>
    %60 = stablehlo.multiply %58, %59 : tensor<1x8x160x64xbf16>
    %61 = stablehlo.add %56, %60 : tensor<1x8x160x64xbf16>
    %62 = stablehlo.slice %49 [0:1, 0:2, 0:160, 0:32] : (tensor<1x2x160x64xbf16>) -> tensor<1x2x160x32xbf16>
    %63 = stablehlo.slice %49 [0:1, 0:2, 0:160, 32:64] : (tensor<1x2x160x64xbf16>) -> tensor<1x2x160x32xbf16>
    %64 = stablehlo.broadcast_in_dim %41, dims = [0, 1, 2, 3] : (tensor<1x1x160x64xbf16>) -> tensor<1x2x160x64xbf16>
    %65 = stablehlo.multiply %49, %64 : tensor<1x2x160x64xbf16>
    %66 = stablehlo.negate %63 : tensor<1x2x160x32xbf16>
    %67 = stablehlo.concatenate %66, %62, dim = 3 : (tensor<1x2x160x32xbf16>, tensor<1x2x160x32xbf16>) -> tensor<1x2x160x64xbf16>
    %68 = stablehlo.broadcast_in_dim %43, dims = [0, 1, 2, 3] : (tensor<1x1x160x64xbf16>) -> tensor<1x2x160x64xbf16>
    %69 = stablehlo.multiply %67, %68 : tensor<1x2x160x64xbf16>
    %70 = stablehlo.add %65, %69 : tensor<1x2x160x64xbf16>
    %71 = stablehlo.iota dim = 0 : tensor<160x160xi32>
    %c_7 = stablehlo.constant dense<0> : tensor<i32>
    %72 = stablehlo.broadcast_in_dim %c_7, dims = [] : (tensor<i32>) -> tensor<160x160xi32>
    %73 = stablehlo.add %71, %72 : tensor<160x160xi32>
    %74 = stablehlo.iota dim = 1 : tensor<160x160xi32>
    %75 = stablehlo.compare GE, %73, %74, SIGNED : (tensor<160x160xi32>, tensor<160x160xi32>) -> tensor<160x160xi1>
    %76 = stablehlo.broadcast_in_dim %70, dims = [0, 1, 3, 4] : (tensor<1x2x160x64xbf16>) -> tensor<1x2x4x160x64xbf16>
    %77 = stablehlo.reshape %76 : (tensor<1x2x4x160x64xbf16>) -> tensor<1x8x160x64xbf16>
    %78 = stablehlo.broadcast_in_dim %52, dims = [0, 1, 3, 4] : (tensor<1x2x160x64xbf16>) -> tensor<1x2x4x160x64xbf16>
    %79 = stablehlo.reshape %78 : (tensor<1x2x4x160x64xbf16>) -> tensor<1x8x160x64xbf16>
    %80 = stablehlo.dot_general %61, %77, batching_dims = [0, 1] x [0, 1], contracting_dims = [3] x [3], precision = [DEFAULT, DEFAULT] : (tensor<1x8x160x64xbf16>, tensor<1x8x160x64xbf16>) -> tensor<1x8x160x160xbf16>
    %cst_8 = stablehlo.constant dense<1.250000e-01> : tensor<bf16>
    %81 = stablehlo.broadcast_in_dim %cst_8, dims = [] : (tensor<bf16>) -> tensor<1x8x160x160xbf16>
    %82 = stablehlo.multiply %80, %81 : tensor<1x8x160x160xbf16>
    %cst_9 = stablehlo.constant dense<-3.389530e+38> : tensor<bf16>
    %83 = call @_where(%75, %82, %cst_9) : (tensor<160x160xi1>, tensor<1x8x160x160xbf16>, tensor<bf16>) -> tensor<1x8x160x160xbf16>
    %84 = stablehlo.convert %83 : (tensor<1x8x160x160xbf16>) -> tensor<1x8x160x160xf32>
    %cst_10 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %85 = stablehlo.reduce(%84 init: %cst_10) applies stablehlo.maximum across dimensions = [3] : (tensor<1x8x160x160xf32>, tensor<f32>) -> tensor<1x8x160xf32>
    %cst_11 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %86 = stablehlo.broadcast_in_dim %cst_11, dims = [] : (tensor<f32>) -> tensor<1x8x160xf32>
    %87 = stablehlo.maximum %86, %85 : tensor<1x8x160xf32>
    %88 = stablehlo.broadcast_in_dim %87, dims = [0, 1, 2] : (tensor<1x8x160xf32>) -> tensor<1x8x160x1xf32>
    %89 = stablehlo.broadcast_in_dim %88, dims = [0, 1, 2, 3] : (tensor<1x8x160x1xf32>) -> tensor<1x8x160x160xf32>
    %90 = stablehlo.subtract %84, %89 : tensor<1x8x160x160xf32>
    %91 = stablehlo.exponential %90 : tensor<1x8x160x160xf32>
    %cst_12 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %92 = stablehlo.reduce(%91 init: %cst_12) applies stablehlo.add across dimensions = [3] : (tensor<1x8x160x160xf32>, tensor<f32>) -> tensor<1x8x160xf32>
    %93 = stablehlo.broadcast_in_dim %92, dims = [0, 1, 2] : (tensor<1x8x160xf32>) -> tensor<1x8x160x1xf32>
    %94 = stablehlo.broadcast_in_dim %93, dims = [0, 1, 2, 3] : (tensor<1x8x160x1xf32>) -> tensor<1x8x160x160xf32>
    %95 = stablehlo.divide %91, %94 : tensor<1x8x160x160xf32>
    %96 = stablehlo.convert %95 : (tensor<1x8x160x160xf32>) -> tensor<1x8x160x160xbf16>
    %97 = stablehlo.reshape %96 : (tensor<1x8x160x160xbf16>) -> tensor<8x160x160xbf16>
    %98 = stablehlo.reshape %79 : (tensor<1x8x160x64xbf16>) -> tensor<8x160x64xbf16>
    %99 = stablehlo.dot_general %97, %98, batching_dims = [0] x [0], contracting_dims = [2] x [1], precision = [DEFAULT, DEFAULT] : (tensor<8x160x160xbf16>, tensor<8x160x64xbf16>) -> tensor<8x160x64xbf16>
    %100 = stablehlo.broadcast_in_dim %99, dims = [1, 2, 3] : (tensor<8x160x64xbf16>) -> tensor<1x8x160x64xbf16>
    %101 = stablehlo.transpose %100, dims = [0, 2, 1, 3] : (tensor<1x8x160x64xbf16>) -> tensor<1x160x8x64xbf16>
    %102 = stablehlo.reshape %101 : (tensor<1x160x8x64xbf16>) -> tensor<1x160x512xbf16>
    %103 = stablehlo.dot_general %102, %arg5, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<1x160x512xbf16>, tensor<512x512xbf16>) -> tensor<1x160x512xbf16>
    %104 = stablehlo.add %6, %103 : tensor<1x160x512xbf16>
    %105 = stablehlo.dot_general %104, %arg6, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<1x160x512xbf16>, tensor<512x1408xbf16>) -> tensor<1x160x1408xbf16>
    %106 = call @silu(%105) : (tensor<1x160x1408xbf16>) -> tensor<1x160x1408xbf16>
    %107 = stablehlo.dot_general %104, %arg7, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<1x160x512xbf16>, tensor<512x1408xbf16>) -> tensor<1x160x1408xbf16>
    %108 = stablehlo.multiply %106, %107 : tensor<1x160x1408xbf16>
    %109 = stablehlo.dot_general %108, %arg8, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<1x160x1408xbf16>, tensor<1408x512xbf16>) -> tensor<1x160x512xbf16>
    %110 = stablehlo.add %104, %109 : tensor<1x160x512xbf16>
    %111 = stablehlo.slice %110 [0:1, 159:160, 0:512] : (tensor<1x160x512xbf16>) -> tensor<1x1x512xbf16>
    %112 = stablehlo.reshape %111 : (tensor<1x1x512xbf16>) -> tensor<1x512xbf16>
    %c_13 = stablehlo.constant dense<0> : tensor<i32>
    %c_14 = stablehlo.constant dense<0> : tensor<i32>
    %c_15 = stablehlo.constant dense<0> : tensor<i32>
    %c_16 = stablehlo.constant dense<0> : tensor<i32>
    %113 = stablehlo.dynamic_update_slice %arg11, %70, %c_13, %c_14, %c_15, %c_16 : (tensor<1x2x1024x64xbf16>, tensor<1x2x160x64xbf16>, tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<1x2x1024x64xbf16>
    return %112, %113 : tensor<1x512xbf16>, tensor<1x2x1024x64xbf16>
  }
  func.func private @_where(%arg0: tensor<160x160xi1>, %arg1: tensor<1x8x160x160xbf16>, %arg2: tensor<bf16>) -> tensor<1x8x160x160xbf16> {
    %0 = stablehlo.broadcast_in_dim %arg0, dims = [2, 3] : (tensor<160x160xi1>) -> tensor<1x8x160x160xi1>
    %1 = stablehlo.broadcast_in_dim %arg2, dims = [] : (tensor<bf16>) -> tensor<1x8x160x160xbf16>
    %2 = stablehlo.select %0, %arg1, %1 : tensor<1x8x160x160xi1>, tensor<1x8x160x160xbf16>
    return %2 : tensor<1x8x160x160xbf16>
  }
  func.func private @silu(%arg0: tensor<1x160x1408xbf16>) -> tensor<1x160x1408xbf16> {
    %0 = stablehlo.negate %arg0 : tensor<1x160x1408xbf16>
    %1 = stablehlo.exponential %0 : tensor<1x160x1408xbf16>
    %cst = stablehlo.constant dense<1.000000e+00> : tensor<bf16>
    %2 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<bf16>) -> tensor<1x160x1408xbf16>
    %3 = stablehlo.add %2, %1 : tensor<1x160x1408xbf16>
    %cst_0 = stablehlo.constant dense<1.000000e+00> : tensor<bf16>
    %4 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<bf16>) -> tensor<1x160x1408xbf16>
    %5 = stablehlo.divide %4, %3 : tensor<1x160x1408xbf16>
    %6 = stablehlo.multiply %arg0, %5 : tensor<1x160x1408xbf16>
    return %6 : tensor<1x160x1408xbf16>
  }
}
