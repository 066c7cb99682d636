module @jit_apply attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func public @main(%arg0: tensor<8000x256xbf16> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg1: tensor<256xbf16> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg2: tensor<256x256xbf16> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg3: tensor<256xbf16> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg4: tensor<2x128xi32> {ttcore.argument_type = #ttcore.argument_type<input>}, %arg5: tensor<2x128xi32> {ttcore.argument_type = #ttcore.argument_type<input>}) -> (tensor<f32>, tensor<8000x256xbf16>, tensor<256xbf16>, tensor<256x256xbf16>, tensor<256xbf16>) {
    %c = stablehlo.constant dense<0> : tensor<i32>
    %0 = stablehlo.broadcast_in_dim %c, dims = [] : (tensor<i32>) -> tensor<2x128xi32>
    %1 = stablehlo.compare LT, %arg4, %0, SIGNED : (tensor<2x128xi32>, tensor<2x128xi32>) -> tensor<2x128xi1>
    %c_0 = stablehlo.constant dense<8000> : tensor<i32>
    %2 = stablehlo.broadcast_in_dim %c_0, dims = [] : (tensor<i32>) -> tensor<2x128xi32>
    %3 = stablehlo.add %arg4, %2 : tensor<2x128xi32>
    %4 = stablehlo.select %1, %3, %arg4 : tensor<2x128xi1>, tensor<2x128xi32>
    %5 = stablehlo.broadcast_in_dim %4, dims = [0, 1] : (tensor<2x128xi32>) -> tensor<2x128x1xi32>
    %6 = "stablehlo.gather"(%arg0, %5) <{dimension_numbers = #stablehlo.gather<offset_dims = [2], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 2>, indices_are_sorted = false, slice_sizes = array<i64: 1, 256>}> : (tensor<8000x256xbf16>, tensor<2x128x1xi32>) -> tensor<2x128x256xbf16>
    %7 = stablehlo.convert %6 : (tensor<2x128x256xbf16>) -> tensor<2x128x256xf32>
    %8 = stablehlo.multiply %7, %7 : tensor<2x128x256xf32>
    %cst = stablehlo.constant dense<2.000000e+00> : tensor<f32>
    %9 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<2x128x256xf32>
    %10 = stablehlo.multiply %9, %7 : tensor<2x128x256xf32>
    %cst_1 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %11 = stablehlo.reduce(%8 init: %cst_1) applies stablehlo.add across dimensions = [2] : (tensor<2x128x256xf32>, tensor<f32>) -> tensor<2x128xf32>
    %12 = stablehlo.broadcast_in_dim %11, dims = [0, 1] : (tensor<2x128xf32>) -> tensor<2x128x1xf32>
    %cst_2 = stablehlo.constant dense<2.560000e+02> : tensor<f32>
    %13 = stablehlo.broadcast_in_dim %cst_2, dims = [] : (tensor<f32>) -> tensor<2x128x1xf32>
    %14 = stablehlo.divide %12, %13 : tensor<2x128x1xf32>
    %cst_3 = stablehlo.constant dense<9.99999997E-7> : tensor<f32>
    %15 = stablehlo.broadcast_in_dim %cst_3, dims = [] : (tensor<f32>) -> tensor<2x128x1xf32>
    %16 = stablehlo.add %14, %15 : tensor<2x128x1xf32>
    %17 = stablehlo.rsqrt %16 : tensor<2x128x1xf32>
    %18 = stablehlo.divide %17, %16 : tensor<2x128x1xf32>
    %cst_4 = stablehlo.constant dense<-5.000000e-01> : tensor<f32>
    %19 = stablehlo.broadcast_in_dim %cst_4, dims = [] : (tensor<f32>) -> tensor<2x128x1xf32>
    %20 = stablehlo.multiply %19, %18 : tensor<2x128x1xf32>
    %21 = stablehlo.broadcast_in_dim %17, dims = [0, 1, 2] : (tensor<2x128x1xf32>) -> tensor<2x128x256xf32>
    %22 = stablehlo.multiply %7, %21 : tensor<2x128x256xf32>
    %23 = stablehlo.convert %22 : (tensor<2x128x256xf32>) -> tensor<2x128x256xbf16>
    %24 = stablehlo.broadcast_in_dim %arg1, dims = [2] : (tensor<256xbf16>) -> tensor<1x1x256xbf16>
    %25 = stablehlo.broadcast_in_dim %24, dims = [0, 1, 2] : (tensor<1x1x256xbf16>) -> tensor<2x128x256xbf16>
    %26 = stablehlo.multiply %25, %23 : tensor<2x128x256xbf16>
    %27 = stablehlo.dot_general %26, %arg2, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<2x128x256xbf16>, tensor<256x256xbf16>) -> tensor<2x128x256xbf16>
    %28 = stablehlo.broadcast_in_dim %arg3, dims = [2] : (tensor<256xbf16>) -> tensor<1x1x256xbf16>
    %29 = stablehlo.broadcast_in_dim %28, dims = [0, 1, 2] : (tensor<1x1x256xbf16>) -> tensor<2x128x256xbf16>
    %30 = stablehlo.add %27, %29 : tensor<2x128x256xbf16>
    %31 = stablehlo.reshape %30 : (tensor<2x128x256xbf16>) -> tensor<2x128x4x64xbf16>
    %32 = stablehlo.transpose %31, dims = [0, 2, 1, 3] : (tensor<2x128x4x64xbf16>) -> tensor<2x4x128x64xbf16>
    %33 = stablehlo.reshape %26 : (tensor<2x128x256xbf16>) -> tensor<2x128x4x64xbf16>
    %34 = stablehlo.transpose %33, dims = [0, 2, 1, 3] : (tensor<2x128x4x64xbf16>) -> tensor<2x4x128x64xbf16>
    %35 = stablehlo.dot_general %32, %34, batching_dims = [0, 1] x [0, 1], contracting_dims = [3] x [3], precision = [DEFAULT, DEFAULT] : (tensor<2x4x128x64xbf16>, tensor<2x4x128x64xbf16>) -> tensor<2x4x128x128xbf16>
    %cst_5 = stablehlo.constant dense<1.250000e-01> : tensor<bf16>
    %36 = stablehlo.broadcast_in_dim %cst_5, dims = [] : (tensor<bf16>) -> tensor<2x4x128x128xbf16>
    %37 = stablehlo.multiply %35, %36 : tensor<2x4x128x128xbf16>
    %38 = stablehlo.convert %37 : (tensor<2x4x128x128xbf16>) -> tensor<2x4x128x128xf32>
    %cst_6 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %39 = stablehlo.reduce(%38 init: %cst_6) applies stablehlo.maximum across dimensions = [3] : (tensor<2x4x128x128xf32>, tensor<f32>) -> tensor<2x4x128xf32>
    %40 = stablehlo.reshape %39 : (tensor<2x4x128xf32>) -> tensor<2x4x128x1xf32>
    %41 = stablehlo.broadcast_in_dim %40, dims = [0, 1, 2, 3] : (tensor<2x4x128x1xf32>) -> tensor<2x4x128x128xf32>
    %42 = stablehlo.compare EQ, %38, %41, FLOAT : (tensor<2x4x128x128xf32>, tensor<2x4x128x128xf32>) -> tensor<2x4x128x128xi1>
    %43 = stablehlo.convert %42 : (tensor<2x4x128x128xi1>) -> tensor<2x4x128x128xf32>
    %cst_7 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %44 = stablehlo.reduce(%43 init: %cst_7) applies stablehlo.add across dimensions = [3] : (tensor<2x4x128x128xf32>, tensor<f32>) -> tensor<2x4x128xf32>
    %cst_8 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %45 = stablehlo.broadcast_in_dim %cst_8, dims = [] : (tensor<f32>) -> tensor<2x4x128xf32>
    %46 = stablehlo.maximum %45, %39 : tensor<2x4x128xf32>
    %47 = stablehlo.compare EQ, %39, %46, FLOAT : (tensor<2x4x128xf32>, tensor<2x4x128xf32>) -> tensor<2x4x128xi1>
    %cst_9 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %48 = stablehlo.broadcast_in_dim %cst_9, dims = [] : (tensor<f32>) -> tensor<2x4x128xf32>
    %cst_10 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %49 = stablehlo.broadcast_in_dim %cst_10, dims = [] : (tensor<f32>) -> tensor<2x4x128xf32>
    %50 = stablehlo.select %47, %48, %49 : tensor<2x4x128xi1>, tensor<2x4x128xf32>
    %cst_11 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %51 = stablehlo.broadcast_in_dim %cst_11, dims = [] : (tensor<f32>) -> tensor<2x4x128xf32>
    %52 = stablehlo.compare EQ, %51, %46, FLOAT : (tensor<2x4x128xf32>, tensor<2x4x128xf32>) -> tensor<2x4x128xi1>
    %cst_12 = stablehlo.constant dense<2.000000e+00> : tensor<f32>
    %53 = stablehlo.broadcast_in_dim %cst_12, dims = [] : (tensor<f32>) -> tensor<2x4x128xf32>
    %cst_13 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %54 = stablehlo.broadcast_in_dim %cst_13, dims = [] : (tensor<f32>) -> tensor<2x4x128xf32>
    %55 = stablehlo.select %52, %53, %54 : tensor<2x4x128xi1>, tensor<2x4x128xf32>
    %56 = stablehlo.divide %50, %55 : tensor<2x4x128xf32>
    %57 = stablehlo.broadcast_in_dim %46, dims = [0, 1, 2] : (tensor<2x4x128xf32>) -> tensor<2x4x128x1xf32>
    %58 = stablehlo.broadcast_in_dim %57, dims = [0, 1, 2, 3] : (tensor<2x4x128x1xf32>) -> tensor<2x4x128x128xf32>
    %59 = stablehlo.subtract %38, %58 : tensor<2x4x128x128xf32>
    %60 = stablehlo.exponential %59 : tensor<2x4x128x128xf32>
    %cst_14 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %61 = stablehlo.reduce(%60 init: %cst_14) applies stablehlo.add across dimensions = [3] : (tensor<2x4x128x128xf32>, tensor<f32>) -> tensor<2x4x128xf32>
    %62 = stablehlo.broadcast_in_dim %61, dims = [0, 1, 2] : (tensor<2x4x128xf32>) -> tensor<2x4x128x1xf32>
    %63 = stablehlo.broadcast_in_dim %62, dims = [0, 1, 2, 3] : (tensor<2x4x128x1xf32>) -> tensor<2x4x128x128xf32>
    %64 = stablehlo.divide %60, %63 : tensor<2x4x128x128xf32>
    %65 = stablehlo.multiply %62, %62 : tensor<2x4x128x1xf32>
    %cst_15 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %66 = stablehlo.broadcast_in_dim %cst_15, dims = [] : (tensor<f32>) -> tensor<2x4x128x1xf32>
    %67 = stablehlo.divide %66, %65 : tensor<2x4x128x1xf32>
    %68 = stablehlo.convert %64 : (tensor<2x4x128x128xf32>) -> tensor<2x4x128x128xbf16>
    %69 = stablehlo.dot_general %68, %32, batching_dims = [0, 1] x [0, 1], contracting_dims = [3] x [2], precision = [DEFAULT, DEFAULT] : (tensor<2x4x128x128xbf16>, tensor<2x4x128x64xbf16>) -> tensor<2x4x128x64xbf16>
    %70 = stablehlo.transpose %69, dims = [0, 2, 1, 3] : (tensor<2x4x128x64xbf16>) -> tensor<2x128x4x64xbf16>
    %71 = stablehlo.reshape %70 : (tensor<2x128x4x64xbf16>) -> tensor<2x128x256xbf16>
    %72 = stablehlo.add %26, %71 : tensor<2x128x256xbf16>
    %73:3 = call @silu(%72) : (tensor<2x128x256xbf16>) -> (tensor<2x128x256xbf16>, tensor<2x128x256xbf16>, tensor<2x128x256xbf16>)
    %74 = stablehlo.transpose %arg0, dims = [1, 0] : (tensor<8000x256xbf16>) -> tensor<256x8000xbf16>
    %75 = stablehlo.dot_general %73#0, %74, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<2x128x256xbf16>, tensor<256x8000xbf16>) -> tensor<2x128x8000xbf16>
    %76 = stablehlo.convert %75 : (tensor<2x128x8000xbf16>) -> tensor<2x128x8000xf32>
    %77:3 = call @log_softmax(%76) : (tensor<2x128x8000xf32>) -> (tensor<2x128x8000xf32>, tensor<2x128x8000xf32>, tensor<2x128x1xf32>)
    %78 = stablehlo.broadcast_in_dim %arg5, dims = [0, 1] : (tensor<2x128xi32>) -> tensor<2x128x1xi32>
    %79:2 = call @take_along_axis(%77#0, %78) : (tensor<2x128x8000xf32>, tensor<2x128x1xi32>) -> (tensor<2x128x1xf32>, tensor<2x128x1x1xi32>)
    %80 = stablehlo.reshape %79#0 : (tensor<2x128x1xf32>) -> tensor<2x128xf32>
    %c_16 = stablehlo.constant dense<0> : tensor<i32>
    %81 = stablehlo.broadcast_in_dim %c_16, dims = [] : (tensor<i32>) -> tensor<2x128xi32>
    %82 = stablehlo.compare GE, %arg5, %81, SIGNED : (tensor<2x128xi32>, tensor<2x128xi32>) -> tensor<2x128xi1>
    %83 = stablehlo.convert %82 : (tensor<2x128xi1>) -> tensor<2x128xf32>
    %84 = stablehlo.multiply %80, %83 : tensor<2x128xf32>
    %cst_17 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %85 = stablehlo.reduce(%84 init: %cst_17) applies stablehlo.add across dimensions = [0, 1] : (tensor<2x128xf32>, tensor<f32>) -> tensor<f32>
    %86 = stablehlo.negate %85 : tensor<f32>
    %c_18 = stablehlo.constant dense<0> : tensor<i32>
    %87 = stablehlo.broadcast_in_dim %c_18, dims = [] : (tensor<i32>) -> tensor<2x128xi32>
    %88 = stablehlo.compare GE, %arg5, %87, SIGNED : (tensor<2x128xi32>, tensor<2x128xi32>) -> tensor<2x128xi1>
    %89 = stablehlo.convert %88 : (tensor<2x128xi1>) -> tensor<2x128xi32>
    %c_19 = stablehlo.constant dense<0> : tensor<i32>
    %90 = stablehlo.reduce(%89 init: %c_19) applies stablehlo.add across dimensions = [0, 1] : (tensor<2x128xi32>, tensor<i32>) -> tensor<i32>
    %c_20 = stablehlo.constant dense<1> : tensor<i32>
    %91 = stablehlo.maximum %90, %c_20 : tensor<i32>
    %92 = stablehlo.convert %91 : (tensor<i32>) -> tensor<f32>
    %93 = stablehlo.divide %86, %92 : tensor<f32>
    %cst_21 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %94 = stablehlo.divide %cst_21, %92 : tensor<f32>
    %95 = stablehlo.negate %94 : tensor<f32>
    %96 = stablehlo.broadcast_in_dim %95, dims = [] : (tensor<f32>) -> tensor<2x128xf32>
    %97 = stablehlo.multiply %96, %83 : tensor<2x128xf32>
    %98 = stablehlo.broadcast_in_dim %97, dims = [0, 1] : (tensor<2x128xf32>) -> tensor<2x128x1xf32>
    %99 = call @take_along_axis_0(%79#1, %98) : (tensor<2x128x1x1xi32>, tensor<2x128x1xf32>) -> tensor<2x128x8000xf32>
    %100 = call @log_softmax_1(%77#1, %77#2, %99) : (tensor<2x128x8000xf32>, tensor<2x128x1xf32>, tensor<2x128x8000xf32>) -> tensor<2x128x8000xf32>
    %101 = stablehlo.convert %100 : (tensor<2x128x8000xf32>) -> tensor<2x128x8000xbf16>
    %102 = stablehlo.dot_general %101, %73#0, contracting_dims = [0, 1] x [0, 1], precision = [DEFAULT, DEFAULT] : (tensor<2x128x8000xbf16>, tensor<2x128x256xbf16>) -> tensor<8000x256xbf16>
    %103 = stablehlo.transpose %102, dims = [1, 0] : (tensor<8000x256xbf16>) -> tensor<256x8000xbf16>
    %104 = stablehlo.dot_general %101, %74, contracting_dims = [2] x [1], precision = [DEFAULT, DEFAULT] : (tensor<2x128x8000xbf16>, tensor<256x8000xbf16>) -> tensor<2x128x256xbf16>
    %105 = stablehlo.transpose %103, dims = [1, 0] : (tensor<256x8000xbf16>) -> tensor<8000x256xbf16>
    %106 = call @silu_2(%73#1, %73#2, %72, %104) : (tensor<2x128x256xbf16>, tensor<2x128x256xbf16>, tensor<2x128x256xbf16>, tensor<2x128x256xbf16>) -> tensor<2x128x256xbf16>
    %107 = stablehlo.reshape %106 : (tensor<2x128x256xbf16>) -> tensor<2x128x4x64xbf16>
    %108 = stablehlo.transpose %107, dims = [0, 2, 1, 3] : (tensor<2x128x4x64xbf16>) -> tensor<2x4x128x64xbf16>
    %109 = stablehlo.dot_general %108, %68, batching_dims = [0, 1] x [0, 1], contracting_dims = [2] x [2], precision = [DEFAULT, DEFAULT] : (tensor<2x4x128x64xbf16>, tensor<2x4x128x128xbf16>) -> tensor<2x4x64x128xbf16>
    %110 = stablehlo.transpose %109, dims = [0, 1, 3, 2] : (tensor<2x4x64x128xbf16>) -> tensor<2x4x128x64xbf16>
    %111 = stablehlo.dot_general %108, %32, batching_dims = [0, 1] x [0, 1], contracting_dims = [3] x [3], precision = [DEFAULT, DEFAULT] : (tensor<2x4x128x64xbf16>, tensor<2x4x128x64xbf16>) -> tensor<2x4x128x128xbf16>
    %112 = stablehlo.convert %111 : (tensor<2x4x128x128xbf16>) -> tensor<2x4x128x128xf32>
    %113 = stablehlo.broadcast_in_dim %67, dims = [0, 1, 2, 3] : (tensor<2x4x128x1xf32>) -> tensor<2x4x128x128xf32>
    %114 = stablehlo.multiply %112, %113 : tensor<2x4x128x128xf32>
    %115 = stablehlo.multiply %114, %60 : tensor<2x4x128x128xf32>
    %cst_22 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %116 = stablehlo.reduce(%115 init: %cst_22) applies stablehlo.add across dimensions = [3] : (tensor<2x4x128x128xf32>, tensor<f32>) -> tensor<2x4x128xf32>
    %117 = stablehlo.reshape %116 : (tensor<2x4x128xf32>) -> tensor<2x4x128x1xf32>
    %118 = stablehlo.negate %117 : tensor<2x4x128x1xf32>
    %119 = stablehlo.broadcast_in_dim %62, dims = [0, 1, 2, 3] : (tensor<2x4x128x1xf32>) -> tensor<2x4x128x128xf32>
    %120 = stablehlo.divide %112, %119 : tensor<2x4x128x128xf32>
    %cst_23 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %121 = stablehlo.reduce(%118 init: %cst_23) applies stablehlo.add across dimensions = [3] : (tensor<2x4x128x1xf32>, tensor<f32>) -> tensor<2x4x128xf32>
    %122 = stablehlo.broadcast_in_dim %121, dims = [0, 1, 2] : (tensor<2x4x128xf32>) -> tensor<2x4x128x128xf32>
    %123 = stablehlo.add %120, %122 : tensor<2x4x128x128xf32>
    %124 = stablehlo.multiply %123, %60 : tensor<2x4x128x128xf32>
    %125 = stablehlo.convert %124 : (tensor<2x4x128x128xf32>) -> tensor<2x4x128x128xbf16>
    %cst_24 = stablehlo.constant dense<1.250000e-01> : tensor<bf16>
    %126 = stablehlo.broadcast_in_dim %cst_24, dims = [] : (tensor<bf16>) -> tensor<2x4x128x128xbf16>
    %127 = stablehlo.multiply %125, %126 : tensor<2x4x128x128xbf16>
    %128 = stablehlo.dot_general %127, %32, batching_dims = [0, 1] x [0, 1], contracting_dims = [2] x [2], precision = [DEFAULT, DEFAULT] : (tensor<2x4x128x128xbf16>, tensor<2x4x128x64xbf16>) -> tensor<2x4x128x64xbf16>
    %129 = stablehlo.dot_general %127, %34, batching_dims = [0, 1] x [0, 1], contracting_dims = [3] x [2], precision = [DEFAULT, DEFAULT] : (tensor<2x4x128x128xbf16>, tensor<2x4x128x64xbf16>) -> tensor<2x4x128x64xbf16>
    %130 = stablehlo.add %110, %129 : tensor<2x4x128x64xbf16>
    %131 = stablehlo.transpose %128, dims = [0, 2, 1, 3] : (tensor<2x4x128x64xbf16>) -> tensor<2x128x4x64xbf16>
    %132 = stablehlo.reshape %131 : (tensor<2x128x4x64xbf16>) -> tensor<2x128x256xbf16>
    %133 = stablehlo.add %106, %132 : tensor<2x128x256xbf16>
    %134 = stablehlo.transpose %130, dims = [0, 2, 1, 3] : (tensor<2x4x128x64xbf16>) -> tensor<2x128x4x64xbf16>
    %135 = stablehlo.reshape %134 : (tensor<2x128x4x64xbf16>) -> tensor<2x128x256xbf16>
    %cst_25 = stablehlo.constant dense<0.000000e+00> : tensor<bf16>
    %136 = stablehlo.reduce(%135 init: %cst_25) applies stablehlo.add across dimensions = [0, 1] : (tensor<2x128x256xbf16>, tensor<bf16>) -> tensor<256xbf16>
    %137 = stablehlo.reshape %136 : (tensor<256xbf16>) -> tensor<1x1x256xbf16>
    %cst_26 = stablehlo.constant dense<0.000000e+00> : tensor<bf16>
    %138 = stablehlo.reduce(%137 init: %cst_26) applies stablehlo.add across dimensions = [0, 1] : (tensor<1x1x256xbf16>, tensor<bf16>) -> tensor<256xbf16>
    %139 = stablehlo.dot_general %135, %26, contracting_dims = [0, 1] x [0, 1], precision = [DEFAULT, DEFAULT] : (tensor<2x128x256xbf16>, tensor<2x128x256xbf16>) -> tensor<256x256xbf16>
    %140 = stablehlo.transpose %139, dims = [1, 0] : (tensor<256x256xbf16>) -> tensor<256x256xbf16>
    %141 = stablehlo.dot_general %135, %arg2, contracting_dims = [2] x [1], precision = [DEFAULT, DEFAULT] : (tensor<2x128x256xbf16>, tensor<256x256xbf16>) -> tensor<2x128x256xbf16>
    %142 = stablehlo.add %133, %141 : tensor<2x128x256xbf16>
    %143 = stablehlo.broadcast_in_dim %24, dims = [0, 1, 2] : (tensor<1x1x256xbf16>) -> tensor<2x128x256xbf16>
    %144 = stablehlo.multiply %143, %142 : tensor<2x128x256xbf16>
    %145 = stablehlo.multiply %142, %23 : tensor<2x128x256xbf16>
    %cst_27 = stablehlo.constant dense<0.000000e+00> : tensor<bf16>
    %146 = stablehlo.reduce(%145 init: %cst_27) applies stablehlo.add across dimensions = [0, 1] : (tensor<2x128x256xbf16>, tensor<bf16>) -> tensor<256xbf16>
    %147 = stablehlo.reshape %146 : (tensor<256xbf16>) -> tensor<1x1x256xbf16>
    %cst_28 = stablehlo.constant dense<0.000000e+00> : tensor<bf16>
    %148 = stablehlo.reduce(%147 init: %cst_28) applies stablehlo.add across dimensions = [0, 1] : (tensor<1x1x256xbf16>, tensor<bf16>) -> tensor<256xbf16>
    %149 = stablehlo.convert %144 : (tensor<2x128x256xbf16>) -> tensor<2x128x256xf32>
    %150 = stablehlo.multiply %7, %149 : tensor<2x128x256xf32>
    %cst_29 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %151 = stablehlo.reduce(%150 init: %cst_29) applies stablehlo.add across dimensions = [2] : (tensor<2x128x256xf32>, tensor<f32>) -> tensor<2x128xf32>
    %152 = stablehlo.reshape %151 : (tensor<2x128xf32>) -> tensor<2x128x1xf32>
    %153 = stablehlo.broadcast_in_dim %17, dims = [0, 1, 2] : (tensor<2x128x1xf32>) -> tensor<2x128x256xf32>
    %154 = stablehlo.multiply %149, %153 : tensor<2x128x256xf32>
    %155 = stablehlo.multiply %152, %20 : tensor<2x128x1xf32>
    %cst_30 = stablehlo.constant dense<2.560000e+02> : tensor<f32>
    %156 = stablehlo.broadcast_in_dim %cst_30, dims = [] : (tensor<f32>) -> tensor<2x128x1xf32>
    %157 = stablehlo.divide %155, %156 : tensor<2x128x1xf32>
    %cst_31 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %158 = stablehlo.reduce(%157 init: %cst_31) applies stablehlo.add across dimensions = [2] : (tensor<2x128x1xf32>, tensor<f32>) -> tensor<2x128xf32>
    %159 = stablehlo.broadcast_in_dim %158, dims = [0, 1] : (tensor<2x128xf32>) -> tensor<2x128x256xf32>
    %160 = stablehlo.multiply %159, %10 : tensor<2x128x256xf32>
    %161 = stablehlo.add %154, %160 : tensor<2x128x256xf32>
    %162 = stablehlo.convert %161 : (tensor<2x128x256xf32>) -> tensor<2x128x256xbf16>
    %cst_32 = stablehlo.constant dense<0.000000e+00> : tensor<bf16>
    %163 = stablehlo.broadcast_in_dim %cst_32, dims = [] : (tensor<bf16>) -> tensor<8000x256xbf16>
    %164 = "stablehlo.scatter"(%163, %5, %162) <{indices_are_sorted = false, scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [2], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 2>, unique_indices = false}> ({
    ^bb0(%arg6: tensor<bf16>, %arg7: tensor<bf16>):
      %166 = stablehlo.add %arg6, %arg7 : tensor<bf16>
      stablehlo.return %166 : tensor<bf16>
    }) : (tensor<8000x256xbf16>, tensor<2x128x1xi32>, tensor<2x128x256xbf16>) -> tensor<8000x256xbf16>
    %165 = stablehlo.add %105, %164 : tensor<8000x256xbf16>
    return %93, %165, %148, %140, %138 : tensor<f32>, tensor<8000x256xbf16>, tensor<256xbf16>, tensor<256x256xbf16>, tensor<256xbf16>
  }
  func.func private @silu(%arg0: tensor<2x128x256xbf16>) -> (tensor<2x128x256xbf16>, tensor<2x128x256xbf16>, tensor<2x128x256xbf16>) {
    %0 = stablehlo.negate %arg0 : tensor<2x128x256xbf16>
    %1 = stablehlo.exponential %0 : tensor<2x128x256xbf16>
    %cst = stablehlo.constant dense<1.000000e+00> : tensor<bf16>
    %2 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<bf16>) -> tensor<2x128x256xbf16>
    %3 = stablehlo.add %2, %1 : tensor<2x128x256xbf16>
    %cst_0 = stablehlo.constant dense<1.000000e+00> : tensor<bf16>
    %4 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<bf16>) -> tensor<2x128x256xbf16>
    %5 = stablehlo.divide %4, %3 : tensor<2x128x256xbf16>
    %cst_1 = stablehlo.constant dense<1.000000e+00> : tensor<bf16>
    %6 = stablehlo.broadcast_in_dim %cst_1, dims = [] : (tensor<bf16>) -> tensor<2x128x256xbf16>
    %7 = stablehlo.subtract %6, %5 : tensor<2x128x256xbf16>
    %8 = stablehlo.multiply %5, %7 : tensor<2x128x256xbf16>
    %9 = stablehlo.multiply %arg0, %5 : tensor<2x128x256xbf16>
    return %9, %8, %5 : tensor<2x128x256xbf16>, tensor<2x128x256xbf16>, tensor<2x128x256xbf16>
  }
  func.func private @log_softmax(%arg0: tensor<2x128x8000xf32>) -> (tensor<2x128x8000xf32>, tensor<2x128x8000xf32>, tensor<2x128x1xf32>) {
    %cst = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %0 = stablehlo.reduce(%arg0 init: %cst) applies stablehlo.maximum across dimensions = [2] : (tensor<2x128x8000xf32>, tensor<f32>) -> tensor<2x128xf32>
    %cst_0 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %1 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<2x128xf32>
    %2 = stablehlo.maximum %1, %0 : tensor<2x128xf32>
    %3 = stablehlo.broadcast_in_dim %2, dims = [0, 1] : (tensor<2x128xf32>) -> tensor<2x128x1xf32>
    %4 = stablehlo.broadcast_in_dim %3, dims = [0, 1, 2] : (tensor<2x128x1xf32>) -> tensor<2x128x8000xf32>
    %5 = stablehlo.subtract %arg0, %4 : tensor<2x128x8000xf32>
    %6 = stablehlo.exponential %5 : tensor<2x128x8000xf32>
    %cst_1 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %7 = stablehlo.reduce(%6 init: %cst_1) applies stablehlo.add across dimensions = [2] : (tensor<2x128x8000xf32>, tensor<f32>) -> tensor<2x128xf32>
    %8 = stablehlo.broadcast_in_dim %7, dims = [0, 1] : (tensor<2x128xf32>) -> tensor<2x128x1xf32>
    %9 = stablehlo.log %8 : tensor<2x128x1xf32>
    %10 = stablehlo.broadcast_in_dim %9, dims = [0, 1, 2] : (tensor<2x128x1xf32>) -> tensor<2x128x8000xf32>
    %11 = stablehlo.subtract %5, %10 : tensor<2x128x8000xf32>
    return %11, %6, %8 : tensor<2x128x8000xf32>, tensor<2x128x8000xf32>, tensor<2x128x1xf32>
  }
  func.func private @take_along_axis(%arg0: tensor<2x128x8000xf32>, %arg1: tensor<2x128x1xi32>) -> (tensor<2x128x1xf32>, tensor<2x128x1x1xi32>) {
    %c = stablehlo.constant dense<0> : tensor<i32>
    %0 = stablehlo.broadcast_in_dim %c, dims = [] : (tensor<i32>) -> tensor<2x128x1xi32>
    %1 = stablehlo.compare LT, %arg1, %0, SIGNED : (tensor<2x128x1xi32>, tensor<2x128x1xi32>) -> tensor<2x128x1xi1>
    %c_0 = stablehlo.constant dense<8000> : tensor<i32>
    %2 = stablehlo.broadcast_in_dim %c_0, dims = [] : (tensor<i32>) -> tensor<2x128x1xi32>
    %3 = stablehlo.add %arg1, %2 : tensor<2x128x1xi32>
    %4 = stablehlo.select %1, %3, %arg1 : tensor<2x128x1xi1>, tensor<2x128x1xi32>
    %5 = stablehlo.reshape %4 : (tensor<2x128x1xi32>) -> tensor<2x128x1x1xi32>
    %6 = "stablehlo.gather"(%arg0, %5) <{dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [2], operand_batching_dims = [0, 1], start_indices_batching_dims = [0, 1], start_index_map = [2], index_vector_dim = 3>, indices_are_sorted = false, slice_sizes = array<i64: 1, 1, 1>}> : (tensor<2x128x8000xf32>, tensor<2x128x1x1xi32>) -> tensor<2x128x1xf32>
    return %6, %5 : tensor<2x128x1xf32>, tensor<2x128x1x1xi32>
  }
  func.func private @take_along_axis_0(%arg0: tensor<2x128x1x1xi32>, %arg1: tensor<2x128x1xf32>) -> tensor<2x128x8000xf32> {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<2x128x8000xf32>
    %c = stablehlo.constant dense<7999> : tensor<1xi32>
    %c_0 = stablehlo.constant dense<2147483647> : tensor<i32>
    %1 = stablehlo.broadcast_in_dim %c_0, dims = [] : (tensor<i32>) -> tensor<1xi32>
    %2 = stablehlo.minimum %c, %1 : tensor<1xi32>
    %3 = stablehlo.broadcast_in_dim %2, dims = [3] : (tensor<1xi32>) -> tensor<2x128x1x1xi32>
    %c_1 = stablehlo.constant dense<0> : tensor<i32>
    %4 = stablehlo.broadcast_in_dim %c_1, dims = [] : (tensor<i32>) -> tensor<2x128x1x1xi32>
    %5 = stablehlo.clamp %4, %arg0, %3 : tensor<2x128x1x1xi32>
    %6 = "stablehlo.scatter"(%0, %5, %arg1) <{indices_are_sorted = false, scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [2], input_batching_dims = [0, 1], scatter_indices_batching_dims = [0, 1], scatter_dims_to_operand_dims = [2], index_vector_dim = 3>, unique_indices = false}> ({
    ^bb0(%arg2: tensor<f32>, %arg3: tensor<f32>):
      %7 = stablehlo.add %arg2, %arg3 : tensor<f32>
      stablehlo.return %7 : tensor<f32>
    }) : (tensor<2x128x8000xf32>, tensor<2x128x1x1xi32>, tensor<2x128x1xf32>) -> tensor<2x128x8000xf32>
    return %6 : tensor<2x128x8000xf32>
  }
  func.func private @log_softmax_1(%arg0: tensor<2x128x8000xf32>, %arg1: tensor<2x128x1xf32>, %arg2: tensor<2x128x8000xf32>) -> tensor<2x128x8000xf32> {
    %0 = stablehlo.negate %arg2 : tensor<2x128x8000xf32>
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %1 = stablehlo.reduce(%0 init: %cst) applies stablehlo.add across dimensions = [2] : (tensor<2x128x8000xf32>, tensor<f32>) -> tensor<2x128xf32>
    %2 = stablehlo.reshape %1 : (tensor<2x128xf32>) -> tensor<2x128x1xf32>
    %3 = stablehlo.divide %2, %arg1 : tensor<2x128x1xf32>
    %cst_0 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %4 = stablehlo.reduce(%3 init: %cst_0) applies stablehlo.add across dimensions = [2] : (tensor<2x128x1xf32>, tensor<f32>) -> tensor<2x128xf32>
    %5 = stablehlo.broadcast_in_dim %4, dims = [0, 1] : (tensor<2x128xf32>) -> tensor<2x128x8000xf32>
    %6 = stablehlo.multiply %5, %arg0 : tensor<2x128x8000xf32>
    %7 = stablehlo.add %arg2, %6 : tensor<2x128x8000xf32>
    return %7 : tensor<2x128x8000xf32>
  }
  func.func private @silu_2(%arg0: tensor<2x128x256xbf16>, %arg1: tensor<2x128x256xbf16>, %arg2: tensor<2x128x256xbf16>, %arg3: tensor<2x128x256xbf16>) -> tensor<2x128x256xbf16> {
    %0 = stablehlo.multiply %arg2, %arg3 : tensor<2x128x256xbf16>
    %1 = stablehlo.multiply %arg3, %arg1 : tensor<2x128x256xbf16>
    %2 = stablehlo.multiply %0, %arg0 : tensor<2x128x256xbf16>
    %3 = stablehlo.add %1, %2 : tensor<2x128x256xbf16>
    return %3 : tensor<2x128x256xbf16>
  }
}
