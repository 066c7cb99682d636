module {
  func.func @main(%arg0: tensor<30522x384xf32> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg1: tensor<512x384xf32> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg2: tensor<384xf32> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg3: tensor<384xf32> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg4: tensor<1152x384xf32> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg5: tensor<1152xf32> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg6: tensor<2x128xi64> {ttcore.argument_type = #ttcore.argument_type<input>}, %arg7: tensor<2x128xi64> {ttcore.argument_type = #ttcore.argument_type<input>}) -> tensor<2x384xf32> {
    %c = stablehlo.constant dense<1> : tensor<i64>
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<2x6x128x128xf32>
    %cst_0 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %cst_1 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %c_2 = stablehlo.constant dense<0> : tensor<i64>
    %cst_3 = stablehlo.constant dense<0.000000e+00> : tensor<f64>
    %c_4 = stablehlo.constant dense<true> : tensor<i1>
    %cst_5 = stablehlo.constant dense<1.000000e+00> : tensor<2x128x384xf32>
    %cst_6 = stablehlo.constant dense<2.000000e+00> : tensor<2x128x384xf32>
    %cst_7 = stablehlo.constant dense<5.000000e-01> : tensor<2x128x384xf32>
    %cst_8 = stablehlo.constant dense<-4.000000e+00> : tensor<2x128x384xf32>
    %cst_9 = stablehlo.constant dense<4.000000e+00> : tensor<2x128x384xf32>
    %cst_10 = stablehlo.constant dense<-2.72614237E-10> : tensor<2x128x384xf32>
    %cst_11 = stablehlo.constant dense<2.77068146E-8> : tensor<2x128x384xf32>
    %cst_12 = stablehlo.constant dense<-2.10102394E-6> : tensor<2x128x384xf32>
    %cst_13 = stablehlo.constant dense<-5.69250624E-5> : tensor<2x128x384xf32>
    %cst_14 = stablehlo.constant dense<-7.34990637E-4> : tensor<2x128x384xf32>
    %cst_15 = stablehlo.constant dense<-2.954600e-03> : tensor<2x128x384xf32>
    %cst_16 = stablehlo.constant dense<-0.0160960332> : tensor<2x128x384xf32>
    %cst_17 = stablehlo.constant dense<-1.45660715E-5> : tensor<2x128x384xf32>
    %cst_18 = stablehlo.constant dense<-2.13374049E-4> : tensor<2x128x384xf32>
    %cst_19 = stablehlo.constant dense<-0.00168282702> : tensor<2x128x384xf32>
    %cst_20 = stablehlo.constant dense<-0.00737332925> : tensor<2x128x384xf32>
    %cst_21 = stablehlo.constant dense<-0.0142647391> : tensor<2x128x384xf32>
    %cst_22 = stablehlo.constant dense<-1.000000e+00> : tensor<2x128x384xf32>
    %c_23 = stablehlo.constant dense<9223372036854775807> : tensor<i64>
    %cst_24 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %cst_25 = stablehlo.constant dense<0x7F800000> : tensor<f32>
    %cst_26 = arith.constant dense<384> : tensor<1xi64>
    %cst_27 = arith.constant dense<1.000000e-05> : tensor<1xf64>
    %cst_28 = arith.constant dense<1> : tensor<1xi64>
    %cst_29 = arith.constant dense<0.35355339059327379> : tensor<1xf64>
    %cst_30 = arith.constant dense<0xFFF0000000000000> : tensor<1xf64>
    %cst_31 = arith.constant dense<2.000000e+00> : tensor<1xf64>
    %cst_32 = arith.constant dense<9.9999999999999998E-13> : tensor<1xf64>
    %0 = "stablehlo.gather"(%arg0, %arg6) <{dimension_numbers = #stablehlo.gather<offset_dims = [2], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 2>, indices_are_sorted = false, slice_sizes = array<i64: 1, 384>}> : (tensor<30522x384xf32>, tensor<2x128xi64>) -> tensor<2x128x384xf32>
    %1 = stablehlo.convert %0 : tensor<2x128x384xf32>
    %2 = "stablehlo.reduce_window"(%arg7, %c_2) <{padding = dense<[[0, 0], [127, 0]]> : tensor<2x2xi64>, window_dilations = array<i64: 1, 1>, window_dimensions = array<i64: 1, 128>, window_strides = array<i64: 1, 1>}> ({
    ^bb0(%arg8: tensor<i64>, %arg9: tensor<i64>):
      %167 = stablehlo.add %arg8, %arg9 : tensor<i64>
      stablehlo.return %167 : tensor<i64>
    }) : (tensor<2x128xi64>, tensor<i64>) -> tensor<2x128xi64>
    %3 = stablehlo.multiply %2, %arg7 : tensor<2x128xi64>
    %4 = "stablehlo.gather"(%arg1, %3) <{dimension_numbers = #stablehlo.gather<offset_dims = [2], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 2>, indices_are_sorted = false, slice_sizes = array<i64: 1, 384>}> : (tensor<512x384xf32>, tensor<2x128xi64>) -> tensor<2x128x384xf32>
    %5 = stablehlo.convert %4 : tensor<2x128x384xf32>
    %6 = stablehlo.add %1, %5 : tensor<2x128x384xf32>
    %7 = stablehlo.convert %6 : (tensor<2x128x384xf32>) -> tensor<2x128x384xf64>
    %8 = stablehlo.reduce(%7 init: %cst_3) applies stablehlo.add across dimensions = [2] : (tensor<2x128x384xf64>, tensor<f64>) -> tensor<2x128xf64>
    %9 = stablehlo.reshape %8 : (tensor<2x128xf64>) -> tensor<2x128x1xf64>
    %10 = stablehlo.convert %cst_26 : (tensor<1xi64>) -> tensor<1xf64>
    %11 = stablehlo.reshape %10 : (tensor<1xf64>) -> tensor<f64>
    %12 = stablehlo.broadcast_in_dim %11, dims = [] : (tensor<f64>) -> tensor<2x128x1xf64>
    %13 = stablehlo.divide %9, %12 : tensor<2x128x1xf64>
    %14 = stablehlo.broadcast_in_dim %13, dims = [0, 1, 2] : (tensor<2x128x1xf64>) -> tensor<2x128x384xf64>
    %15 = stablehlo.subtract %7, %14 : tensor<2x128x384xf64>
    %16 = stablehlo.multiply %15, %15 : tensor<2x128x384xf64>
    %17 = stablehlo.reduce(%16 init: %cst_3) applies stablehlo.add across dimensions = [2] : (tensor<2x128x384xf64>, tensor<f64>) -> tensor<2x128xf64>
    %18 = stablehlo.reshape %17 : (tensor<2x128xf64>) -> tensor<2x128x1xf64>
    %19 = stablehlo.divide %18, %12 : tensor<2x128x1xf64>
    %20 = stablehlo.convert %19 : (tensor<2x128x1xf64>) -> tensor<2x128x1xf32>
    %21 = stablehlo.reduce(%6 init: %cst_0) applies stablehlo.add across dimensions = [2] : (tensor<2x128x384xf32>, tensor<f32>) -> tensor<2x128xf32>
    %22 = stablehlo.reshape %21 : (tensor<2x128xf32>) -> tensor<2x128x1xf32>
    %23 = stablehlo.convert %cst_26 : (tensor<1xi64>) -> tensor<1xf32>
    %24 = stablehlo.reshape %23 : (tensor<1xf32>) -> tensor<f32>
    %25 = stablehlo.broadcast_in_dim %24, dims = [] : (tensor<f32>) -> tensor<2x128x1xf32>
    %26 = stablehlo.divide %22, %25 : tensor<2x128x1xf32>
    %27 = stablehlo.convert %cst_27 : (tensor<1xf64>) -> tensor<1xf32>
    %28 = stablehlo.reshape %27 : (tensor<1xf32>) -> tensor<f32>
    %29 = stablehlo.broadcast_in_dim %28, dims = [] : (tensor<f32>) -> tensor<2x128x1xf32>
    %30 = stablehlo.add %20, %29 : tensor<2x128x1xf32>
    %31 = stablehlo.rsqrt %30 : tensor<2x128x1xf32>
    %32 = stablehlo.broadcast_in_dim %26, dims = [0, 1, 2] : (tensor<2x128x1xf32>) -> tensor<2x128x384xf32>
    %33 = stablehlo.subtract %6, %32 : tensor<2x128x384xf32>
    %34 = stablehlo.broadcast_in_dim %31, dims = [0, 1, 2] : (tensor<2x128x1xf32>) -> tensor<2x128x384xf32>
    %35 = stablehlo.multiply %33, %34 : tensor<2x128x384xf32>
    %36 = stablehlo.broadcast_in_dim %arg2, dims = [2] : (tensor<384xf32>) -> tensor<2x128x384xf32>
    %37 = stablehlo.multiply %35, %36 : tensor<2x128x384xf32>
    %38 = stablehlo.broadcast_in_dim %arg3, dims = [2] : (tensor<384xf32>) -> tensor<2x128x384xf32>
    %39 = stablehlo.add %37, %38 : tensor<2x128x384xf32>
    %40 = stablehlo.reshape %39 : (tensor<2x128x384xf32>) -> tensor<256x384xf32>
    %41 = stablehlo.transpose %arg4, dims = [1, 0] : (tensor<1152x384xf32>) -> tensor<384x1152xf32>
    %42 = stablehlo.dot_general %40, %41, contracting_dims = [1] x [0] : (tensor<256x384xf32>, tensor<384x1152xf32>) -> tensor<256x1152xf32>
    %43 = stablehlo.convert %cst_28 : (tensor<1xi64>) -> tensor<1xf32>
    %44 = stablehlo.reshape %43 : (tensor<1xf32>) -> tensor<f32>
    %45 = stablehlo.broadcast_in_dim %44, dims = [] : (tensor<f32>) -> tensor<256x1152xf32>
    %46 = stablehlo.multiply %42, %45 : tensor<256x1152xf32>
    %47 = stablehlo.broadcast_in_dim %44, dims = [] : (tensor<f32>) -> tensor<1152xf32>
    %48 = stablehlo.multiply %arg5, %47 : tensor<1152xf32>
    %49 = stablehlo.broadcast_in_dim %48, dims = [1] : (tensor<1152xf32>) -> tensor<256x1152xf32>
    %50 = stablehlo.add %46, %49 : tensor<256x1152xf32>
    %51 = stablehlo.reshape %50 : (tensor<256x1152xf32>) -> tensor<2x128x1152xf32>
    %52 = stablehlo.slice %51 [0:2, 0:128, 0:384] : (tensor<2x128x1152xf32>) -> tensor<2x128x384xf32>
    %53 = stablehlo.slice %51 [0:2, 0:128, 384:768] : (tensor<2x128x1152xf32>) -> tensor<2x128x384xf32>
    %54 = stablehlo.slice %51 [0:2, 0:128, 768:1152] : (tensor<2x128x1152xf32>) -> tensor<2x128x384xf32>
    %55 = stablehlo.reshape %52 : (tensor<2x128x384xf32>) -> tensor<2x128x6x64xf32>
    %56 = stablehlo.transpose %55, dims = [0, 2, 1, 3] : (tensor<2x128x6x64xf32>) -> tensor<2x6x128x64xf32>
    %57 = stablehlo.reshape %53 : (tensor<2x128x384xf32>) -> tensor<2x128x6x64xf32>
    %58 = stablehlo.transpose %57, dims = [0, 2, 1, 3] : (tensor<2x128x6x64xf32>) -> tensor<2x6x128x64xf32>
    %59 = stablehlo.reshape %54 : (tensor<2x128x384xf32>) -> tensor<2x128x6x64xf32>
    %60 = stablehlo.transpose %59, dims = [0, 2, 1, 3] : (tensor<2x128x6x64xf32>) -> tensor<2x6x128x64xf32>
    %61 = stablehlo.reshape %arg7 : (tensor<2x128xi64>) -> tensor<2x1x128xi64>
    %62 = stablehlo.reshape %61 : (tensor<2x1x128xi64>) -> tensor<2x1x1x128xi64>
    %63 = stablehlo.convert %62 : (tensor<2x1x1x128xi64>) -> tensor<2x1x1x128xi1>
    %64 = stablehlo.broadcast_in_dim %63, dims = [0, 1, 2, 3] : (tensor<2x1x1x128xi1>) -> tensor<2x1x1x128xi1>
    %65 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<2x1x1x128xf32>
    %66 = stablehlo.broadcast_in_dim %cst_1, dims = [] : (tensor<f32>) -> tensor<2x1x1x128xf32>
    %67 = stablehlo.select %64, %65, %66 : tensor<2x1x1x128xi1>, tensor<2x1x1x128xf32>
    %68 = stablehlo.convert %cst_29 : (tensor<1xf64>) -> tensor<1xf32>
    %69 = stablehlo.reshape %68 : (tensor<1xf32>) -> tensor<f32>
    %70 = stablehlo.broadcast_in_dim %69, dims = [] : (tensor<f32>) -> tensor<2x6x128x64xf32>
    %71 = stablehlo.multiply %56, %70 : tensor<2x6x128x64xf32>
    %72 = stablehlo.transpose %58, dims = [0, 1, 3, 2] : (tensor<2x6x128x64xf32>) -> tensor<2x6x64x128xf32>
    %73 = stablehlo.broadcast_in_dim %69, dims = [] : (tensor<f32>) -> tensor<2x6x64x128xf32>
    %74 = stablehlo.multiply %72, %73 : tensor<2x6x64x128xf32>
    %75 = stablehlo.reshape %71 : (tensor<2x6x128x64xf32>) -> tensor<12x128x64xf32>
    %76 = stablehlo.reshape %74 : (tensor<2x6x64x128xf32>) -> tensor<12x64x128xf32>
    %77 = stablehlo.broadcast_in_dim %76, dims = [0, 1, 2] : (tensor<12x64x128xf32>) -> tensor<12x64x128xf32>
    %78 = stablehlo.dot_general %75, %77, batching_dims = [0] x [0], contracting_dims = [2] x [1] : (tensor<12x128x64xf32>, tensor<12x64x128xf32>) -> tensor<12x128x128xf32>
    %79 = stablehlo.reshape %78 : (tensor<12x128x128xf32>) -> tensor<2x6x128x128xf32>
    %80 = stablehlo.broadcast_in_dim %67, dims = [0, 1, 2, 3] : (tensor<2x1x1x128xf32>) -> tensor<2x6x128x128xf32>
    %81 = stablehlo.add %79, %80 : tensor<2x6x128x128xf32>
    %82 = stablehlo.reduce(%81 init: %cst_1) applies stablehlo.maximum across dimensions = [3] : (tensor<2x6x128x128xf32>, tensor<f32>) -> tensor<2x6x128xf32>
    %83 = stablehlo.reshape %82 : (tensor<2x6x128xf32>) -> tensor<2x6x128x1xf32>
    %84 = stablehlo.broadcast_in_dim %83, dims = [0, 1, 2, 3] : (tensor<2x6x128x1xf32>) -> tensor<2x6x128x128xf32>
    %85 = stablehlo.subtract %81, %84 : tensor<2x6x128x128xf32>
    %86 = stablehlo.exponential %85 : tensor<2x6x128x128xf32>
    %87 = stablehlo.reduce(%86 init: %cst_0) applies stablehlo.add across dimensions = [3] : (tensor<2x6x128x128xf32>, tensor<f32>) -> tensor<2x6x128xf32>
    %88 = stablehlo.reshape %87 : (tensor<2x6x128xf32>) -> tensor<2x6x128x1xf32>
    %89 = stablehlo.broadcast_in_dim %88, dims = [0, 1, 2, 3] : (tensor<2x6x128x1xf32>) -> tensor<2x6x128x128xf32>
    %90 = stablehlo.divide %86, %89 : tensor<2x6x128x128xf32>
    %91 = stablehlo.convert %cst_30 : tensor<1xf64>
    %92 = stablehlo.reshape %91 : (tensor<1xf64>) -> tensor<f64>
    %93 = stablehlo.convert %92 : (tensor<f64>) -> tensor<f32>
    %94 = stablehlo.broadcast_in_dim %93, dims = [] : (tensor<f32>) -> tensor<2x6x128x128xf32>
    %95 = stablehlo.compare EQ, %81, %94, FLOAT : (tensor<2x6x128x128xf32>, tensor<2x6x128x128xf32>) -> tensor<2x6x128x128xi1>
    %96 = stablehlo.reduce(%95 init: %c_4) applies stablehlo.and across dimensions = [3] : (tensor<2x6x128x128xi1>, tensor<i1>) -> tensor<2x6x128xi1>
    %97 = stablehlo.reshape %96 : (tensor<2x6x128xi1>) -> tensor<2x6x128x1xi1>
    %98 = stablehlo.broadcast_in_dim %97, dims = [0, 1, 2, 3] : (tensor<2x6x128x1xi1>) -> tensor<2x6x128x128xi1>
    %99 = stablehlo.broadcast_in_dim %cst, dims = [0, 1, 2, 3] : (tensor<2x6x128x128xf32>) -> tensor<2x6x128x128xf32>
    %100 = stablehlo.broadcast_in_dim %90, dims = [0, 1, 2, 3] : (tensor<2x6x128x128xf32>) -> tensor<2x6x128x128xf32>
    %101 = stablehlo.select %98, %99, %100 : tensor<2x6x128x128xi1>, tensor<2x6x128x128xf32>
    %102 = stablehlo.reshape %101 : (tensor<2x6x128x128xf32>) -> tensor<12x128x128xf32>
    %103 = stablehlo.reshape %60 : (tensor<2x6x128x64xf32>) -> tensor<12x128x64xf32>
    %104 = stablehlo.broadcast_in_dim %103, dims = [0, 1, 2] : (tensor<12x128x64xf32>) -> tensor<12x128x64xf32>
    %105 = stablehlo.dot_general %102, %104, batching_dims = [0] x [0], contracting_dims = [2] x [1] : (tensor<12x128x128xf32>, tensor<12x128x64xf32>) -> tensor<12x128x64xf32>
    %106 = stablehlo.reshape %105 : (tensor<12x128x64xf32>) -> tensor<2x6x128x64xf32>
    %107 = stablehlo.transpose %106, dims = [2, 0, 1, 3] : (tensor<2x6x128x64xf32>) -> tensor<128x2x6x64xf32>
    %108 = stablehlo.transpose %107, dims = [1, 2, 0, 3] : (tensor<128x2x6x64xf32>) -> tensor<2x6x128x64xf32>
    %109 = stablehlo.transpose %108, dims = [0, 2, 1, 3] : (tensor<2x6x128x64xf32>) -> tensor<2x128x6x64xf32>
    %110 = stablehlo.reshape %109 : (tensor<2x128x6x64xf32>) -> tensor<2x128x384xf32>
    %111 = stablehlo.multiply %110, %cst_7 : tensor<2x128x384xf32>
    %112 = stablehlo.rsqrt %cst_6 : tensor<2x128x384xf32>
    %113 = stablehlo.multiply %110, %112 : tensor<2x128x384xf32>
    %114 = stablehlo.clamp %cst_8, %113, %cst_9 : tensor<2x128x384xf32>
    %115 = stablehlo.multiply %114, %114 : tensor<2x128x384xf32>
    %116 = stablehlo.multiply %cst_10, %115 : tensor<2x128x384xf32>
    %117 = stablehlo.add %116, %cst_11 : tensor<2x128x384xf32>
    %118 = stablehlo.multiply %117, %115 : tensor<2x128x384xf32>
    %119 = stablehlo.add %118, %cst_12 : tensor<2x128x384xf32>
    %120 = stablehlo.multiply %119, %115 : tensor<2x128x384xf32>
    %121 = stablehlo.add %120, %cst_13 : tensor<2x128x384xf32>
    %122 = stablehlo.multiply %121, %115 : tensor<2x128x384xf32>
    %123 = stablehlo.add %122, %cst_14 : tensor<2x128x384xf32>
    %124 = stablehlo.multiply %123, %115 : tensor<2x128x384xf32>
    %125 = stablehlo.add %124, %cst_15 : tensor<2x128x384xf32>
    %126 = stablehlo.multiply %125, %115 : tensor<2x128x384xf32>
    %127 = stablehlo.add %126, %cst_16 : tensor<2x128x384xf32>
    %128 = stablehlo.multiply %cst_17, %115 : tensor<2x128x384xf32>
    %129 = stablehlo.add %128, %cst_18 : tensor<2x128x384xf32>
    %130 = stablehlo.multiply %129, %115 : tensor<2x128x384xf32>
    %131 = stablehlo.add %130, %cst_19 : tensor<2x128x384xf32>
    %132 = stablehlo.multiply %131, %115 : tensor<2x128x384xf32>
    %133 = stablehlo.add %132, %cst_20 : tensor<2x128x384xf32>
    %134 = stablehlo.multiply %133, %115 : tensor<2x128x384xf32>
    %135 = stablehlo.add %134, %cst_21 : tensor<2x128x384xf32>
    %136 = stablehlo.multiply %114, %127 : tensor<2x128x384xf32>
    %137 = stablehlo.divide %136, %135 : tensor<2x128x384xf32>
    %138 = stablehlo.clamp %cst_22, %137, %cst_5 : tensor<2x128x384xf32>
    %139 = stablehlo.add %138, %cst_5 : tensor<2x128x384xf32>
    %140 = stablehlo.multiply %139, %111 : tensor<2x128x384xf32>
    %141 = stablehlo.reshape %arg7 : (tensor<2x128xi64>) -> tensor<2x128x1xi64>
    %142 = stablehlo.convert %141 : (tensor<2x128x1xi64>) -> tensor<2x128x1xf32>
    %143 = stablehlo.broadcast_in_dim %142, dims = [0, 1, 2] : (tensor<2x128x1xf32>) -> tensor<2x128x384xf32>
    %144 = stablehlo.multiply %140, %143 : tensor<2x128x384xf32>
    %145 = stablehlo.reduce(%144 init: %cst_0) applies stablehlo.add across dimensions = [1] : (tensor<2x128x384xf32>, tensor<f32>) -> tensor<2x384xf32>
    %146 = stablehlo.reduce(%arg7 init: %c_2) applies stablehlo.add across dimensions = [1] : (tensor<2x128xi64>, tensor<i64>) -> tensor<2xi64>
    %147 = stablehlo.reshape %146 : (tensor<2xi64>) -> tensor<2x1xi64>
    %148 = stablehlo.clamp %c, %147, %c_23 : (tensor<i64>, tensor<2x1xi64>, tensor<i64>) -> tensor<2x1xi64>
    %149 = stablehlo.convert %148 : (tensor<2x1xi64>) -> tensor<2x1xf32>
    %150 = stablehlo.broadcast_in_dim %149, dims = [0, 1] : (tensor<2x1xf32>) -> tensor<2x384xf32>
    %151 = stablehlo.divide %145, %150 : tensor<2x384xf32>
    %152 = stablehlo.convert %cst_31 : (tensor<1xf64>) -> tensor<1xf32>
    %153 = stablehlo.reshape %152 : (tensor<1xf32>) -> tensor<f32>
    %154 = stablehlo.abs %151 : tensor<2x384xf32>
    %155 = stablehlo.broadcast_in_dim %153, dims = [] : (tensor<f32>) -> tensor<2x384xf32>
    %156 = stablehlo.power %154, %155 : tensor<2x384xf32>
    %157 = stablehlo.reduce(%156 init: %cst_0) applies stablehlo.add across dimensions = [1] : (tensor<2x384xf32>, tensor<f32>) -> tensor<2xf32>
    %158 = stablehlo.divide %cst_24, %153 : tensor<f32>
    %159 = stablehlo.broadcast_in_dim %158, dims = [] : (tensor<f32>) -> tensor<2xf32>
    %160 = stablehlo.power %157, %159 : tensor<2xf32>
    %161 = stablehlo.reshape %160 : (tensor<2xf32>) -> tensor<2x1xf32>
    %162 = stablehlo.convert %cst_32 : (tensor<1xf64>) -> tensor<1xf32>
    %163 = stablehlo.reshape %162 : (tensor<1xf32>) -> tensor<f32>
    %164 = stablehlo.clamp %163, %161, %cst_25 : (tensor<f32>, tensor<2x1xf32>, tensor<f32>) -> tensor<2x1xf32>
    %165 = stablehlo.broadcast_in_dim %164, dims = [0, 1] : (tensor<2x1xf32>) -> tensor<2x384xf32>
    %166 = stablehlo.divide %151, %165 : tensor<2x384xf32>
    return %166 : tensor<2x384xf32>
  }
}
