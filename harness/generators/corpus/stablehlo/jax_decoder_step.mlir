module @jit_apply attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func public @main(%arg0: tensor<512x768xbf16> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg1: tensor<768xbf16> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg2: tensor<64xbf16> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg3: tensor<4x1x512xbf16> {ttcore.argument_type = #ttcore.argument_type<input>}, %arg4: tensor<i32> {ttcore.argument_type = #ttcore.argument_type<input>}, %arg5: tensor<4x2x1024x64xbf16> {ttcore.argument_type = #ttcore.argument_type<input>}, %arg6: tensor<4x2x1024x64xbf16> {ttcore.argument_type = #ttcore.argument_type<input>}, %arg7: tensor<1024x32xbf16> {ttcore.argument_type = #ttcore.argument_type<input>}, %arg8: tensor<1024x32xbf16> {ttcore.argument_type = #ttcore.argument_type<input>}) -> (tensor<4x1x512xbf16>, tensor<4x2x1024x64xbf16>, tensor<4x2x1024x64xbf16>) {
    %0 = stablehlo.dot_general %arg3, %arg0, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<4x1x512xbf16>, tensor<512x768xbf16>) -> tensor<4x1x768xbf16>
    %1 = stablehlo.broadcast_in_dim %arg1, dims = [2] : (tensor<768xbf16>) -> tensor<1x1x768xbf16>
    %2 = stablehlo.broadcast_in_dim %1, dims = [0, 1, 2] : (tensor<1x1x768xbf16>) -> tensor<4x1x768xbf16>
    %3 = stablehlo.add %0, %2 : tensor<4x1x768xbf16>
    %4 = stablehlo.slice %3 [0:4, 0:1, 0:512] : (tensor<4x1x768xbf16>) -> tensor<4x1x512xbf16>
    %5 = stablehlo.slice %3 [0:4, 0:1, 512:640] : (tensor<4x1x768xbf16>) -> tensor<4x1x128xbf16>
    %6 = stablehlo.slice %3 [0:4, 0:1, 640:768] : (tensor<4x1x768xbf16>) -> tensor<4x1x128xbf16>
    %7 = stablehlo.reshape %4 : (tensor<4x1x512xbf16>) -> tensor<4x1x8x64xbf16>
    %8 = stablehlo.transpose %7, dims = [0, 2, 1, 3] : (tensor<4x1x8x64xbf16>) -> tensor<4x8x1x64xbf16>
    %9 = stablehlo.convert %8 : (tensor<4x8x1x64xbf16>) -> tensor<4x8x1x64xf32>
    %10 = stablehlo.multiply %9, %9 : tensor<4x8x1x64xf32>
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %11 = stablehlo.reduce(%10 init: %cst) applies stablehlo.add across dimensions = [3] : (tensor<4x8x1x64xf32>, tensor<f32>) -> tensor<4x8x1xf32>
    %12 = stablehlo.broadcast_in_dim %11, dims = [0, 1, 2] : (tensor<4x8x1xf32>) -> tensor<4x8x1x1xf32>
    %cst_0 = stablehlo.constant dense<6.400000e+01> : tensor<f32>
    %13 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<4x8x1x1xf32>
    %14 = stablehlo.divide %12, %13 : tensor<4x8x1x1xf32>
    %cst_1 = stablehlo.constant dense<9.99999997E-7> : tensor<f32>
    %15 = stablehlo.broadcast_in_dim %cst_1, dims = [] : (tensor<f32>) -> tensor<4x8x1x1xf32>
    %16 = stablehlo.add %14, %15 : tensor<4x8x1x1xf32>
    %17 = stablehlo.rsqrt %16 : tensor<4x8x1x1xf32>
    %18 = stablehlo.broadcast_in_dim %17, dims = [0, 1, 2, 3] : (tensor<4x8x1x1xf32>) -> tensor<4x8x1x64xf32>
    %19 = stablehlo.multiply %9, %18 : tensor<4x8x1x64xf32>
    %20 = stablehlo.convert %arg2 : (tensor<64xbf16>) -> tensor<64xf32>
    %cst_2 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %21 = stablehlo.broadcast_in_dim %cst_2, dims = [] : (tensor<f32>) -> tensor<64xf32>
    %22 = stablehlo.add %21, %20 : tensor<64xf32>
    %23 = stablehlo.broadcast_in_dim %22, dims = [3] : (tensor<64xf32>) -> tensor<1x1x1x64xf32>
    %24 = stablehlo.broadcast_in_dim %23, dims = [0, 1, 2, 3] : (tensor<1x1x1x64xf32>) -> tensor<4x8x1x64xf32>
    %25 = stablehlo.multiply %19, %24 : tensor<4x8x1x64xf32>
    %26 = stablehlo.convert %25 : (tensor<4x8x1x64xf32>) -> tensor<4x8x1x64xbf16>
    %c = stablehlo.constant dense<0> : tensor<i32>
    %27 = stablehlo.compare LT, %arg4, %c, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %c_3 = stablehlo.constant dense<1024> : tensor<i32>
    %28 = stablehlo.add %arg4, %c_3 : tensor<i32>
    %29 = stablehlo.select %27, %28, %arg4 : tensor<i1>, tensor<i32>
    %c_4 = stablehlo.constant dense<0> : tensor<i32>
    %c_5 = stablehlo.constant dense<0> : tensor<i32>
    %30 = stablehlo.compare LT, %c_4, %c_5, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %c_6 = stablehlo.constant dense<0> : tensor<i32>
    %c_7 = stablehlo.constant dense<32> : tensor<i32>
    %31 = stablehlo.add %c_6, %c_7 : tensor<i32>
    %c_8 = stablehlo.constant dense<0> : tensor<i32>
    %32 = stablehlo.select %30, %31, %c_8 : tensor<i1>, tensor<i32>
    %33 = stablehlo.dynamic_slice %arg7, %29, %32, sizes = [1, 32] : (tensor<1024x32xbf16>, tensor<i32>, tensor<i32>) -> tensor<1x32xbf16>
    %34 = stablehlo.reshape %33 : (tensor<1x32xbf16>) -> tensor<32xbf16>
    %c_9 = stablehlo.constant dense<0> : tensor<i32>
    %35 = stablehlo.compare LT, %arg4, %c_9, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %c_10 = stablehlo.constant dense<1024> : tensor<i32>
    %36 = stablehlo.add %arg4, %c_10 : tensor<i32>
    %37 = stablehlo.select %35, %36, %arg4 : tensor<i1>, tensor<i32>
    %c_11 = stablehlo.constant dense<0> : tensor<i32>
    %c_12 = stablehlo.constant dense<0> : tensor<i32>
    %38 = stablehlo.compare LT, %c_11, %c_12, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %c_13 = stablehlo.constant dense<0> : tensor<i32>
    %c_14 = stablehlo.constant dense<32> : tensor<i32>
    %39 = stablehlo.add %c_13, %c_14 : tensor<i32>
    %c_15 = stablehlo.constant dense<0> : tensor<i32>
    %40 = stablehlo.select %38, %39, %c_15 : tensor<i1>, tensor<i32>
    %41 = stablehlo.dynamic_slice %arg8, %37, %40, sizes = [1, 32] : (tensor<1024x32xbf16>, tensor<i32>, tensor<i32>) -> tensor<1x32xbf16>
    %42 = stablehlo.reshape %41 : (tensor<1x32xbf16>) -> tensor<32xbf16>
    %43 = stablehlo.reshape %26 : (tensor<4x8x1x64xbf16>) -> tensor<4x8x1x32x2xbf16>
    %44 = stablehlo.slice %43 [0:4, 0:8, 0:1, 0:32, 0:1] : (tensor<4x8x1x32x2xbf16>) -> tensor<4x8x1x32x1xbf16>
    %45 = stablehlo.reshape %44 : (tensor<4x8x1x32x1xbf16>) -> tensor<4x8x1x32xbf16>
    %46 = stablehlo.slice %43 [0:4, 0:8, 0:1, 0:32, 1:2] : (tensor<4x8x1x32x2xbf16>) -> tensor<4x8x1x32x1xbf16>
    %47 = stablehlo.reshape %46 : (tensor<4x8x1x32x1xbf16>) -> tensor<4x8x1x32xbf16>
    %48 = stablehlo.broadcast_in_dim %34, dims = [3] : (tensor<32xbf16>) -> tensor<1x1x1x32xbf16>
    %49 = stablehlo.broadcast_in_dim %48, dims = [0, 1, 2, 3] : (tensor<1x1x1x32xbf16>) -> tensor<4x8x1x32xbf16>
    %50 = stablehlo.multiply %45, %49 : tensor<4x8x1x32xbf16>
    %51 = stablehlo.broadcast_in_dim %42, dims = [3] : (tensor<32xbf16>) -> tensor<1x1x1x32xbf16>
    %52 = stablehlo.broadcast_in_dim %51, dims = [0, 1, 2, 3] : (tensor<1x1x1x32xbf16>) -> tensor<4x8x1x32xbf16>
    %53 = stablehlo.multiply %47, %52 : tensor<4x8x1x32xbf16>
    %54 = stablehlo.subtract %50, %53 : tensor<4x8x1x32xbf16>
    %55 = stablehlo.broadcast_in_dim %34, dims = [3] : (tensor<32xbf16>) -> tensor<1x1x1x32xbf16>
    %56 = stablehlo.broadcast_in_dim %55, dims = [0, 1, 2, 3] : (tensor<1x1x1x32xbf16>) -> tensor<4x8x1x32xbf16>
    %57 = stablehlo.multiply %47, %56 : tensor<4x8x1x32xbf16>
    %58 = stablehlo.broadcast_in_dim %42, dims = [3] : (tensor<32xbf16>) -> tensor<1x1x1x32xbf16>
    %59 = stablehlo.broadcast_in_dim %58, dims = [0, 1, 2, 3] : (tensor<1x1x1x32xbf16>) -> tensor<4x8x1x32xbf16>
    %60 = stablehlo.multiply %45, %59 : tensor<4x8x1x32xbf16>
    %61 = stablehlo.add %57, %60 : tensor<4x8x1x32xbf16>
    %62 = stablehlo.broadcast_in_dim %54, dims = [0, 1, 2, 3] : (tensor<4x8x1x32xbf16>) -> tensor<4x8x1x32x1xbf16>
    %63 = stablehlo.broadcast_in_dim %61, dims = [0, 1, 2, 3] : (tensor<4x8x1x32xbf16>) -> tensor<4x8x1x32x1xbf16>
    %64 = stablehlo.concatenate %62, %63, dim = 4 : (tensor<4x8x1x32x1xbf16>, tensor<4x8x1x32x1xbf16>) -> tensor<4x8x1x32x2xbf16>
    %65 = stablehlo.reshape %64 : (tensor<4x8x1x32x2xbf16>) -> tensor<4x8x1x64xbf16>
    %66 = stablehlo.reshape %5 : (tensor<4x1x128xbf16>) -> tensor<4x1x2x64xbf16>
    %67 = stablehlo.transpose %66, dims = [0, 2, 1, 3] : (tensor<4x1x2x64xbf16>) -> tensor<4x2x1x64xbf16>
    %c_16 = stablehlo.constant dense<0> : tensor<i32>
    %68 = stablehlo.compare LT, %arg4, %c_16, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %c_17 = stablehlo.constant dense<1024> : tensor<i32>
    %69 = stablehlo.add %arg4, %c_17 : tensor<i32>
    %70 = stablehlo.select %68, %69, %arg4 : tensor<i1>, tensor<i32>
    %c_18 = stablehlo.constant dense<0> : tensor<i32>
    %c_19 = stablehlo.constant dense<0> : tensor<i32>
    %c_20 = stablehlo.constant dense<0> : tensor<i32>
    %71 = stablehlo.dynamic_update_slice %arg5, %67, %c_18, %c_19, %70, %c_20 : (tensor<4x2x1024x64xbf16>, tensor<4x2x1x64xbf16>, tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<4x2x1024x64xbf16>
    %72 = stablehlo.reshape %6 : (tensor<4x1x128xbf16>) -> tensor<4x1x2x64xbf16>
    %73 = stablehlo.transpose %72, dims = [0, 2, 1, 3] : (tensor<4x1x2x64xbf16>) -> tensor<4x2x1x64xbf16>
    %c_21 = stablehlo.constant dense<0> : tensor<i32>
    %74 = stablehlo.compare LT, %arg4, %c_21, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %c_22 = stablehlo.constant dense<1024> : tensor<i32>
    %75 = stablehlo.add %arg4, %c_22 : tensor<i32>
    %76 = stablehlo.select %74, %75, %arg4 : tensor<i1>, tensor<i32>
    %c_23 = stablehlo.constant dense<0> : tensor<i32>
    %c_24 = stablehlo.constant dense<0> : tensor<i32>
    %c_25 = stablehlo.constant dense<0> : tensor<i32>
    %77 = stablehlo.dynamic_update_slice %arg6, %73, %c_23, %c_24, %76, %c_25 : (tensor<4x2x1024x64xbf16>, tensor<4x2x1x64xbf16>, tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<4x2x1024x64xbf16>
    %78 = stablehlo.iota dim = 0 : tensor<1024xi32>
    %79 = stablehlo.broadcast_in_dim %arg4, dims = [] : (tensor<i32>) -> tensor<1024xi32>
    %80 = stablehlo.subtract %79, %78 : tensor<1024xi32>
    %c_26 = stablehlo.constant dense<0> : tensor<i32>
    %81 = stablehlo.broadcast_in_dim %c_26, dims = [] : (tensor<i32>) -> tensor<1024xi32>
    %82 = stablehlo.compare GE, %80, %81, SIGNED : (tensor<1024xi32>, tensor<1024xi32>) -> tensor<1024xi1>
    %c_27 = stablehlo.constant dense<256> : tensor<i32>
    %83 = stablehlo.broadcast_in_dim %c_27, dims = [] : (tensor<i32>) -> tensor<1024xi32>
    %84 = stablehlo.compare LT, %80, %83, SIGNED : (tensor<1024xi32>, tensor<1024xi32>) -> tensor<1024xi1>
    %85 = stablehlo.and %82, %84 : tensor<1024xi1>
    %86 = stablehlo.broadcast_in_dim %71, dims = [0, 1, 3, 4] : (tensor<4x2x1024x64xbf16>) -> tensor<4x2x4x1024x64xbf16>
    %87 = stablehlo.reshape %86 : (tensor<4x2x4x1024x64xbf16>) -> tensor<4x8x1024x64xbf16>
    %88 = stablehlo.broadcast_in_dim %77, dims = [0, 1, 3, 4] : (tensor<4x2x1024x64xbf16>) -> tensor<4x2x4x1024x64xbf16>
    %89 = stablehlo.reshape %88 : (tensor<4x2x4x1024x64xbf16>) -> tensor<4x8x1024x64xbf16>
    %90 = stablehlo.dot_general %65, %87, batching_dims = [0, 1] x [0, 1], contracting_dims = [3] x [3], precision = [DEFAULT, DEFAULT] : (tensor<4x8x1x64xbf16>, tensor<4x8x1024x64xbf16>) -> tensor<4x8x1x1024xbf16>
    %cst_28 = stablehlo.constant dense<1.250000e-01> : tensor<bf16>
    %91 = stablehlo.broadcast_in_dim %cst_28, dims = [] : (tensor<bf16>) -> tensor<4x8x1x1024xbf16>
    %92 = stablehlo.multiply %90, %91 : tensor<4x8x1x1024xbf16>
    %cst_29 = stablehlo.constant dense<5.000000e+01> : tensor<bf16>
    %93 = stablehlo.broadcast_in_dim %cst_29, dims = [] : (tensor<bf16>) -> tensor<4x8x1x1024xbf16>
    %94 = stablehlo.divide %92, %93 : tensor<4x8x1x1024xbf16>
    %95 = stablehlo.tanh %94 : tensor<4x8x1x1024xbf16>
    %cst_30 = stablehlo.constant dense<5.000000e+01> : tensor<bf16>
    %96 = stablehlo.broadcast_in_dim %cst_30, dims = [] : (tensor<bf16>) -> tensor<4x8x1x1024xbf16>
    %97 = stablehlo.multiply %96, %95 : tensor<4x8x1x1024xbf16>
    %cst_31 = stablehlo.constant dense<-3.389530e+38> : tensor<bf16>
    %98 = call @_where(%85, %97, %cst_31) : (tensor<1024xi1>, tensor<4x8x1x1024xbf16>, tensor<bf16>) -> tensor<4x8x1x1024xbf16>
    %99 = stablehlo.convert %98 : (tensor<4x8x1x1024xbf16>) -> tensor<4x8x1x1024xf32>
    %cst_32 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %100 = stablehlo.reduce(%99 init: %cst_32) applies stablehlo.maximum across dimensions = [3] : (tensor<4x8x1x1024xf32>, tensor<f32>) -> tensor<4x8x1xf32>
    %cst_33 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %101 = stablehlo.broadcast_in_dim %cst_33, dims = [] : (tensor<f32>) -> tensor<4x8x1xf32>
    %102 = stablehlo.maximum %101, %100 : tensor<4x8x1xf32>
    %103 = stablehlo.broadcast_in_dim %102, dims = [0, 1, 2] : (tensor<4x8x1xf32>) -> tensor<4x8x1x1xf32>
    %104 = stablehlo.broadcast_in_dim %103, dims = [0, 1, 2, 3] : (tensor<4x8x1x1xf32>) -> tensor<4x8x1x1024xf32>
    %105 = stablehlo.subtract %99, %104 : tensor<4x8x1x1024xf32>
    %106 = stablehlo.exponential %105 : tensor<4x8x1x1024xf32>
    %cst_34 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %107 = stablehlo.reduce(%106 init: %cst_34) applies stablehlo.add across dimensions = [3] : (tensor<4x8x1x1024xf32>, tensor<f32>) -> tensor<4x8x1xf32>
    %108 = stablehlo.broadcast_in_dim %107, dims = [0, 1, 2] : (tensor<4x8x1xf32>) -> tensor<4x8x1x1xf32>
    %109 = stablehlo.broadcast_in_dim %108, dims = [0, 1, 2, 3] : (tensor<4x8x1x1xf32>) -> tensor<4x8x1x1024xf32>
    %110 = stablehlo.divide %106, %109 : tensor<4x8x1x1024xf32>
    %111 = stablehlo.convert %110 : (tensor<4x8x1x1024xf32>) -> tensor<4x8x1x1024xbf16>
    %112 = stablehlo.dot_general %111, %89, batching_dims = [0, 1] x [0, 1], contracting_dims = [3] x [2], precision = [DEFAULT, DEFAULT] : (tensor<4x8x1x1024xbf16>, tensor<4x8x1024x64xbf16>) -> tensor<4x8x1x64xbf16>
    %113 = stablehlo.transpose %112, dims = [0, 2, 1, 3] : (tensor<4x8x1x64xbf16>) -> tensor<4x1x8x64xbf16>
    %114 = stablehlo.reshape %113 : (tensor<4x1x8x64xbf16>) -> tensor<4x1x512xbf16>
    return %114, %71, %77 : tensor<4x1x512xbf16>, tensor<4x2x1024x64xbf16>, tensor<4x2x1024x64xbf16>
  }
  func.func private @_where(%arg0: tensor<1024xi1>, %arg1: tensor<4x8x1x1024xbf16>, %arg2: tensor<bf16>) -> tensor<4x8x1x1024xbf16> {
    %0 = stablehlo.broadcast_in_dim %arg0, dims = [3] : (tensor<1024xi1>) -> tensor<4x8x1x1024xi1>
    %1 = stablehlo.broadcast_in_dim %arg2, dims = [] : (tensor<bf16>) -> tensor<4x8x1x1024xbf16>
    %2 = stablehlo.select %0, %arg1, %1 : tensor<4x8x1x1024xi1>, tensor<4x8x1x1024xbf16>
    return %2 : tensor<4x8x1x1024xbf16>
  }
}
