module {
  func.func @main(%arg0: tensor<384xf32> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg1: tensor<384xf32> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg2: tensor<1536x384xf32> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg3: tensor<10x1536xf32> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg4: tensor<10xf32> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg5: tensor<32x384xf32> {ttcore.argument_type = #ttcore.argument_type<input>}, %arg6: tensor<32x10xf32> {ttcore.argument_type = #ttcore.argument_type<input>}) -> (tensor<384xf32>, tensor<384xf32>, tensor<1536x384xf32>, tensor<10x1536xf32>, tensor<10xf32>) {
    %cst = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %cst_0 = stablehlo.constant dense<0.000000e+00> : tensor<f64>
    %cst_1 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %cst_2 = stablehlo.constant dense<1.000000e+00> : tensor<32x1536xf32>
    %cst_3 = stablehlo.constant dense<2.000000e+00> : tensor<32x1536xf32>
    %cst_4 = stablehlo.constant dense<5.000000e-01> : tensor<32x1536xf32>
    %cst_5 = stablehlo.constant dense<-4.000000e+00> : tensor<32x1536xf32>
    %cst_6 = stablehlo.constant dense<4.000000e+00> : tensor<32x1536xf32>
    %cst_7 = stablehlo.constant dense<-2.72614237E-10> : tensor<32x1536xf32>
    %cst_8 = stablehlo.constant dense<2.77068146E-8> : tensor<32x1536xf32>
    %cst_9 = stablehlo.constant dense<-2.10102394E-6> : tensor<32x1536xf32>
    %cst_10 = stablehlo.constant dense<-5.69250624E-5> : tensor<32x1536xf32>
    %cst_11 = stablehlo.constant dense<-7.34990637E-4> : tensor<32x1536xf32>
    %cst_12 = stablehlo.constant dense<-2.954600e-03> : tensor<32x1536xf32>
    %cst_13 = stablehlo.constant dense<-0.0160960332> : tensor<32x1536xf32>
    %cst_14 = stablehlo.constant dense<-1.45660715E-5> : tensor<32x1536xf32>
    %cst_15 = stablehlo.constant dense<-2.13374049E-4> : tensor<32x1536xf32>
    %cst_16 = stablehlo.constant dense<-0.00168282702> : tensor<32x1536xf32>
    %cst_17 = stablehlo.constant dense<-0.00737332925> : tensor<32x1536xf32>
    %cst_18 = stablehlo.constant dense<-0.0142647391> : tensor<32x1536xf32>
    %cst_19 = stablehlo.constant dense<-1.000000e+00> : tensor<32x1536xf32>
    %cst_20 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %cst_21 = arith.constant dense<384> : tensor<1xi64>
    %cst_22 = arith.constant dense<1.000000e-05> : tensor<1xf64>
    %cst_23 = arith.constant dense<1> : tensor<1xi64>
    %cst_24 = arith.constant dense<32> : tensor<1xi64>
    %cst_25 = arith.constant dense<0.70710678118654757> : tensor<1xf64>
    %cst_26 = arith.constant dense<5.000000e-01> : tensor<1xf64>
    %cst_27 = arith.constant dense<-5.000000e-01> : tensor<1xf64>
    %cst_28 = arith.constant dense<0.3989422804014327> : tensor<1xf64>
    %0 = stablehlo.convert %arg5 : (tensor<32x384xf32>) -> tensor<32x384xf64>
    %1 = stablehlo.reduce(%0 init: %cst_0) applies stablehlo.add across dimensions = [1] : (tensor<32x384xf64>, tensor<f64>) -> tensor<32xf64>
    %2 = stablehlo.reshape %1 : (tensor<32xf64>) -> tensor<32x1xf64>
    %3 = stablehlo.convert %cst_21 : (tensor<1xi64>) -> tensor<1xf64>
    %4 = stablehlo.reshape %3 : (tensor<1xf64>) -> tensor<f64>
    %5 = stablehlo.broadcast_in_dim %4, dims = [] : (tensor<f64>) -> tensor<32x1xf64>
    %6 = stablehlo.divide %2, %5 : tensor<32x1xf64>
    %7 = stablehlo.broadcast_in_dim %6, dims = [0, 1] : (tensor<32x1xf64>) -> tensor<32x384xf64>
    %8 = stablehlo.subtract %0, %7 : tensor<32x384xf64>
    %9 = stablehlo.multiply %8, %8 : tensor<32x384xf64>
    %10 = stablehlo.reduce(%9 init: %cst_0) applies stablehlo.add across dimensions = [1] : (tensor<32x384xf64>, tensor<f64>) -> tensor<32xf64>
    %11 = stablehlo.reshape %10 : (tensor<32xf64>) -> tensor<32x1xf64>
    %12 = stablehlo.divide %11, %5 : tensor<32x1xf64>
    %13 = stablehlo.convert %12 : (tensor<32x1xf64>) -> tensor<32x1xf32>
    %14 = stablehlo.reduce(%arg5 init: %cst_1) applies stablehlo.add across dimensions = [1] : (tensor<32x384xf32>, tensor<f32>) -> tensor<32xf32>
    %15 = stablehlo.reshape %14 : (tensor<32xf32>) -> tensor<32x1xf32>
    %16 = stablehlo.convert %cst_21 : (tensor<1xi64>) -> tensor<1xf32>
    %17 = stablehlo.reshape %16 : (tensor<1xf32>) -> tensor<f32>
    %18 = stablehlo.broadcast_in_dim %17, dims = [] : (tensor<f32>) -> tensor<32x1xf32>
    %19 = stablehlo.divide %15, %18 : tensor<32x1xf32>
    %20 = stablehlo.convert %cst_22 : (tensor<1xf64>) -> tensor<1xf32>
    %21 = stablehlo.reshape %20 : (tensor<1xf32>) -> tensor<f32>
    %22 = stablehlo.broadcast_in_dim %21, dims = [] : (tensor<f32>) -> tensor<32x1xf32>
    %23 = stablehlo.add %13, %22 : tensor<32x1xf32>
    %24 = stablehlo.rsqrt %23 : tensor<32x1xf32>
    %25 = stablehlo.broadcast_in_dim %19, dims = [0, 1] : (tensor<32x1xf32>) -> tensor<32x384xf32>
    %26 = stablehlo.subtract %arg5, %25 : tensor<32x384xf32>
    %27 = stablehlo.broadcast_in_dim %24, dims = [0, 1] : (tensor<32x1xf32>) -> tensor<32x384xf32>
    %28 = stablehlo.multiply %26, %27 : tensor<32x384xf32>
    %29 = stablehlo.broadcast_in_dim %arg0, dims = [1] : (tensor<384xf32>) -> tensor<32x384xf32>
    %30 = stablehlo.multiply %28, %29 : tensor<32x384xf32>
    %31 = stablehlo.broadcast_in_dim %arg1, dims = [1] : (tensor<384xf32>) -> tensor<32x384xf32>
    %32 = stablehlo.add %30, %31 : tensor<32x384xf32>
    %33 = stablehlo.transpose %arg2, dims = [1, 0] : (tensor<1536x384xf32>) -> tensor<384x1536xf32>
    %34 = stablehlo.dot_general %32, %33, contracting_dims = [1] x [0] : (tensor<32x384xf32>, tensor<384x1536xf32>) -> tensor<32x1536xf32>
    %35 = stablehlo.multiply %34, %cst_4 : tensor<32x1536xf32>
    %36 = stablehlo.rsqrt %cst_3 : tensor<32x1536xf32>
    %37 = stablehlo.multiply %34, %36 : tensor<32x1536xf32>
    %38 = stablehlo.clamp %cst_5, %37, %cst_6 : tensor<32x1536xf32>
    %39 = stablehlo.multiply %38, %38 : tensor<32x1536xf32>
    %40 = stablehlo.multiply %cst_7, %39 : tensor<32x1536xf32>
    %41 = stablehlo.add %40, %cst_8 : tensor<32x1536xf32>
    %42 = stablehlo.multiply %41, %39 : tensor<32x1536xf32>
    %43 = stablehlo.add %42, %cst_9 : tensor<32x1536xf32>
    %44 = stablehlo.multiply %43, %39 : tensor<32x1536xf32>
    %45 = stablehlo.add %44, %cst_10 : tensor<32x1536xf32>
    %46 = stablehlo.multiply %45, %39 : tensor<32x1536xf32>
    %47 = stablehlo.add %46, %cst_11 : tensor<32x1536xf32>
    %48 = stablehlo.multiply %47, %39 : tensor<32x1536xf32>
    %49 = stablehlo.add %48, %cst_12 : tensor<32x1536xf32>
    %50 = stablehlo.multiply %49, %39 : tensor<32x1536xf32>
    %51 = stablehlo.add %50, %cst_13 : tensor<32x1536xf32>
    %52 = stablehlo.multiply %cst_14, %39 : tensor<32x1536xf32>
    %53 = stablehlo.add %52, %cst_15 : tensor<32x1536xf32>
    %54 = stablehlo.multiply %53, %39 : tensor<32x1536xf32>
    %55 = stablehlo.add %54, %cst_16 : tensor<32x1536xf32>
    %56 = stablehlo.multiply %55, %39 : tensor<32x1536xf32>
    %57 = stablehlo.add %56, %cst_17 : tensor<32x1536xf32>
    %58 = stablehlo.multiply %57, %39 : tensor<32x1536xf32>
    %59 = stablehlo.add %58, %cst_18 : tensor<32x1536xf32>
    %60 = stablehlo.multiply %38, %51 : tensor<32x1536xf32>
    %61 = stablehlo.divide %60, %59 : tensor<32x1536xf32>
    %62 = stablehlo.clamp %cst_19, %61, %cst_2 : tensor<32x1536xf32>
    %63 = stablehlo.add %62, %cst_2 : tensor<32x1536xf32>
    %64 = stablehlo.multiply %63, %35 : tensor<32x1536xf32>
    %65 = stablehlo.transpose %arg3, dims = [1, 0] : (tensor<10x1536xf32>) -> tensor<1536x10xf32>
    %66 = stablehlo.dot_general %64, %65, contracting_dims = [1] x [0] : (tensor<32x1536xf32>, tensor<1536x10xf32>) -> tensor<32x10xf32>
    %67 = stablehlo.convert %cst_23 : (tensor<1xi64>) -> tensor<1xf32>
    %68 = stablehlo.reshape %67 : (tensor<1xf32>) -> tensor<f32>
    %69 = stablehlo.broadcast_in_dim %68, dims = [] : (tensor<f32>) -> tensor<32x10xf32>
    %70 = stablehlo.multiply %66, %69 : tensor<32x10xf32>
    %71 = stablehlo.broadcast_in_dim %68, dims = [] : (tensor<f32>) -> tensor<10xf32>
    %72 = stablehlo.multiply %arg4, %71 : tensor<10xf32>
    %73 = stablehlo.broadcast_in_dim %72, dims = [1] : (tensor<10xf32>) -> tensor<32x10xf32>
    %74 = stablehlo.add %70, %73 : tensor<32x10xf32>
    %75 = stablehlo.reduce(%74 init: %cst_20) applies stablehlo.maximum across dimensions = [1] : (tensor<32x10xf32>, tensor<f32>) -> tensor<32xf32>
    %76 = stablehlo.reshape %75 : (tensor<32xf32>) -> tensor<32x1xf32>
    %77 = stablehlo.broadcast_in_dim %76, dims = [0, 1] : (tensor<32x1xf32>) -> tensor<32x10xf32>
    %78 = stablehlo.subtract %74, %77 : tensor<32x10xf32>
    %79 = stablehlo.exponential %78 : tensor<32x10xf32>
    %80 = stablehlo.reduce(%79 init: %cst_1) applies stablehlo.add across dimensions = [1] : (tensor<32x10xf32>, tensor<f32>) -> tensor<32xf32>
    %81 = stablehlo.reshape %80 : (tensor<32xf32>) -> tensor<32x1xf32>
    %82 = stablehlo.log %81 : tensor<32x1xf32>
    %83 = stablehlo.broadcast_in_dim %82, dims = [0, 1] : (tensor<32x1xf32>) -> tensor<32x10xf32>
    %84 = stablehlo.subtract %78, %83 : tensor<32x10xf32>
    %85 = stablehlo.negate %cst : tensor<f32>
    %86 = stablehlo.broadcast_in_dim %85, dims = [] : (tensor<f32>) -> tensor<32xf32>
    %87 = stablehlo.convert %cst_24 : (tensor<1xi64>) -> tensor<1xf32>
    %88 = stablehlo.reshape %87 : (tensor<1xf32>) -> tensor<f32>
    %89 = stablehlo.broadcast_in_dim %88, dims = [] : (tensor<f32>) -> tensor<32xf32>
    %90 = stablehlo.divide %86, %89 : tensor<32xf32>
    %91 = stablehlo.reshape %90 : (tensor<32xf32>) -> tensor<32x1xf32>
    %92 = stablehlo.broadcast_in_dim %91, dims = [0, 1] : (tensor<32x1xf32>) -> tensor<32x10xf32>
    %93 = stablehlo.multiply %92, %arg6 : tensor<32x10xf32>
    %94 = stablehlo.exponential %84 : tensor<32x10xf32>
    %95 = stablehlo.reduce(%93 init: %cst_1) applies stablehlo.add across dimensions = [1] : (tensor<32x10xf32>, tensor<f32>) -> tensor<32xf32>
    %96 = stablehlo.reshape %95 : (tensor<32xf32>) -> tensor<32x1xf32>
    %97 = stablehlo.broadcast_in_dim %96, dims = [0, 1] : (tensor<32x1xf32>) -> tensor<32x10xf32>
    %98 = stablehlo.multiply %94, %97 : tensor<32x10xf32>
    %99 = stablehlo.subtract %93, %98 : tensor<32x10xf32>
    %100 = stablehlo.transpose %65, dims = [1, 0] : (tensor<1536x10xf32>) -> tensor<10x1536xf32>
    %101 = stablehlo.dot_general %99, %100, contracting_dims = [1] x [0] : (tensor<32x10xf32>, tensor<10x1536xf32>) -> tensor<32x1536xf32>
    %102 = stablehlo.transpose %99, dims = [1, 0] : (tensor<32x10xf32>) -> tensor<10x32xf32>
    %103 = stablehlo.dot_general %102, %64, contracting_dims = [1] x [0] : (tensor<10x32xf32>, tensor<32x1536xf32>) -> tensor<10x1536xf32>
    %104 = stablehlo.transpose %103, dims = [1, 0] : (tensor<10x1536xf32>) -> tensor<1536x10xf32>
    %105 = stablehlo.reduce(%99 init: %cst_1) applies stablehlo.add across dimensions = [0] : (tensor<32x10xf32>, tensor<f32>) -> tensor<10xf32>
    %106 = stablehlo.reshape %105 : (tensor<10xf32>) -> tensor<1x10xf32>
    %107 = stablehlo.reshape %106 : (tensor<1x10xf32>) -> tensor<10xf32>
    %108 = stablehlo.transpose %104, dims = [1, 0] : (tensor<1536x10xf32>) -> tensor<10x1536xf32>
    %109 = stablehlo.convert %cst_25 : (tensor<1xf64>) -> tensor<1xf32>
    %110 = stablehlo.reshape %109 : (tensor<1xf32>) -> tensor<f32>
    %111 = stablehlo.broadcast_in_dim %110, dims = [] : (tensor<f32>) -> tensor<32x1536xf32>
    %112 = stablehlo.multiply %34, %111 : tensor<32x1536xf32>
    %113 = stablehlo.clamp %cst_5, %112, %cst_6 : tensor<32x1536xf32>
    %114 = stablehlo.multiply %113, %113 : tensor<32x1536xf32>
    %115 = stablehlo.multiply %cst_7, %114 : tensor<32x1536xf32>
    %116 = stablehlo.add %115, %cst_8 : tensor<32x1536xf32>
    %117 = stablehlo.multiply %116, %114 : tensor<32x1536xf32>
    %118 = stablehlo.add %117, %cst_9 : tensor<32x1536xf32>
    %119 = stablehlo.multiply %118, %114 : tensor<32x1536xf32>
    %120 = stablehlo.add %119, %cst_10 : tensor<32x1536xf32>
    %121 = stablehlo.multiply %120, %114 : tensor<32x1536xf32>
    %122 = stablehlo.add %121, %cst_11 : tensor<32x1536xf32>
    %123 = stablehlo.multiply %122, %114 : tensor<32x1536xf32>
    %124 = stablehlo.add %123, %cst_12 : tensor<32x1536xf32>
    %125 = stablehlo.multiply %124, %114 : tensor<32x1536xf32>
    %126 = stablehlo.add %125, %cst_13 : tensor<32x1536xf32>
    %127 = stablehlo.multiply %cst_14, %114 : tensor<32x1536xf32>
    %128 = stablehlo.add %127, %cst_15 : tensor<32x1536xf32>
    %129 = stablehlo.multiply %128, %114 : tensor<32x1536xf32>
    %130 = stablehlo.add %129, %cst_16 : tensor<32x1536xf32>
    %131 = stablehlo.multiply %130, %114 : tensor<32x1536xf32>
    %132 = stablehlo.add %131, %cst_17 : tensor<32x1536xf32>
    %133 = stablehlo.multiply %132, %114 : tensor<32x1536xf32>
    %134 = stablehlo.add %133, %cst_18 : tensor<32x1536xf32>
    %135 = stablehlo.multiply %113, %126 : tensor<32x1536xf32>
    %136 = stablehlo.divide %135, %134 : tensor<32x1536xf32>
    %137 = stablehlo.clamp %cst_19, %136, %cst_2 : tensor<32x1536xf32>
    %138 = stablehlo.broadcast_in_dim %68, dims = [] : (tensor<f32>) -> tensor<32x1536xf32>
    %139 = stablehlo.add %137, %138 : tensor<32x1536xf32>
    %140 = stablehlo.convert %cst_26 : (tensor<1xf64>) -> tensor<1xf32>
    %141 = stablehlo.reshape %140 : (tensor<1xf32>) -> tensor<f32>
    %142 = stablehlo.broadcast_in_dim %141, dims = [] : (tensor<f32>) -> tensor<32x1536xf32>
    %143 = stablehlo.multiply %139, %142 : tensor<32x1536xf32>
    %144 = stablehlo.multiply %34, %34 : tensor<32x1536xf32>
    %145 = stablehlo.convert %cst_27 : (tensor<1xf64>) -> tensor<1xf32>
    %146 = stablehlo.reshape %145 : (tensor<1xf32>) -> tensor<f32>
    %147 = stablehlo.broadcast_in_dim %146, dims = [] : (tensor<f32>) -> tensor<32x1536xf32>
    %148 = stablehlo.multiply %144, %147 : tensor<32x1536xf32>
    %149 = stablehlo.exponential %148 : tensor<32x1536xf32>
    %150 = stablehlo.convert %cst_28 : (tensor<1xf64>) -> tensor<1xf32>
    %151 = stablehlo.reshape %150 : (tensor<1xf32>) -> tensor<f32>
    %152 = stablehlo.broadcast_in_dim %151, dims = [] : (tensor<f32>) -> tensor<32x1536xf32>
    %153 = stablehlo.multiply %149, %152 : tensor<32x1536xf32>
    %154 = stablehlo.multiply %34, %153 : tensor<32x1536xf32>
    %155 = stablehlo.add %143, %154 : tensor<32x1536xf32>
    %156 = stablehlo.multiply %101, %155 : tensor<32x1536xf32>
    %157 = stablehlo.transpose %156, dims = [1, 0] : (tensor<32x1536xf32>) -> tensor<1536x32xf32>
    %158 = stablehlo.dot_general %157, %32, contracting_dims = [1] x [0] : (tensor<1536x32xf32>, tensor<32x384xf32>) -> tensor<1536x384xf32>
    %159 = stablehlo.transpose %158, dims = [1, 0] : (tensor<1536x384xf32>) -> tensor<384x1536xf32>
    %160 = stablehlo.transpose %33, dims = [1, 0] : (tensor<384x1536xf32>) -> tensor<1536x384xf32>
    %161 = stablehlo.dot_general %156, %160, contracting_dims = [1] x [0] : (tensor<32x1536xf32>, tensor<1536x384xf32>) -> tensor<32x384xf32>
    %162 = stablehlo.transpose %159, dims = [1, 0] : (tensor<384x1536xf32>) -> tensor<1536x384xf32>
    %163 = stablehlo.multiply %161, %28 : tensor<32x384xf32>
    %164 = stablehlo.reduce(%163 init: %cst_1) applies stablehlo.add across dimensions = [0] : (tensor<32x384xf32>, tensor<f32>) -> tensor<384xf32>
    %165 = stablehlo.reduce(%161 init: %cst_1) applies stablehlo.add across dimensions = [0] : (tensor<32x384xf32>, tensor<f32>) -> tensor<384xf32>
    return %164, %165, %162, %108, %107 : tensor<384xf32>, tensor<384xf32>, tensor<1536x384xf32>, tensor<10x1536xf32>, tensor<10xf32>
  }
}
