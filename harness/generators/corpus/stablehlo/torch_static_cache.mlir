module {
  func.func @main(%arg0: tensor<1024x64xbf16> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg1: tensor<1x8x1024x64xbf16> {ttcore.argument_type = #ttcore.argument_type<input>}, %arg2: tensor<1x8x12x64xbf16> {ttcore.argument_type = #ttcore.argument_type<input>}, %arg3: tensor<12xi64> {ttcore.argument_type = #ttcore.argument_type<input>}, %arg4: tensor<1x12x32000xbf16> {ttcore.argument_type = #ttcore.argument_type<input>}) -> (tensor<1x8x1024x64xbf16>, tensor<12x1024xbf16>, tensor<12x64xbf16>, tensor<1xi64>) {
    %c = stablehlo.constant dense<0> : tensor<1xi64>
    %c_0 = stablehlo.constant dense<1> : tensor<1xi64>
    %c_1 = stablehlo.constant dense<0> : tensor<8xi64>
    %c_2 = stablehlo.constant dense<1> : tensor<8xi64>
    %c_3 = stablehlo.constant dense<8> : tensor<i64>
    %c_4 = stablehlo.constant dense<0> : tensor<64xi64>
    %c_5 = stablehlo.constant dense<1> : tensor<64xi64>
    %c_6 = stablehlo.constant dense<64> : tensor<i64>
    %c_7 = stablehlo.constant dense<0> : tensor<1024xi64>
    %c_8 = stablehlo.constant dense<1> : tensor<1024xi64>
    %cst = stablehlo.constant dense<-3.389530e+38> : tensor<bf16>
    %cst_9 = stablehlo.constant dense<0.000000e+00> : tensor<12x1024xbf16>
    %cst_10 = stablehlo.constant dense<0xFF80> : tensor<bf16>
    %c_11 = stablehlo.constant dense<0> : tensor<i64>
    %c_12 = stablehlo.constant dense<1> : tensor<i64>
    %c_13 = stablehlo.constant dense<1024> : tensor<i64>
    %0 = stablehlo.convert %c_12 : (tensor<i64>) -> tensor<f64>
    %1 = stablehlo.convert %c_13 : (tensor<i64>) -> tensor<f64>
    %2 = stablehlo.divide %1, %0 : tensor<f64>
    %3 = stablehlo.ceil %2 : tensor<f64>
    %4 = stablehlo.convert %3 : (tensor<f64>) -> tensor<i64>
    %5 = stablehlo.reshape %4 : (tensor<i64>) -> tensor<1xi64>
    %6 = stablehlo.dynamic_iota %5, dim = 0 : (tensor<1xi64>) -> tensor<1024xi64>
    %7 = stablehlo.multiply %6, %c_8 : tensor<1024xi64>
    %8 = stablehlo.add %7, %c_7 : tensor<1024xi64>
    %9 = stablehlo.reshape %arg3 : (tensor<12xi64>) -> tensor<12x1xi64>
    %10 = stablehlo.broadcast_in_dim %8, dims = [1] : (tensor<1024xi64>) -> tensor<12x1024xi64>
    %11 = stablehlo.broadcast_in_dim %9, dims = [0, 1] : (tensor<12x1xi64>) -> tensor<12x1024xi64>
    %12 = stablehlo.compare LE, %10, %11, SIGNED : (tensor<12x1024xi64>, tensor<12x1024xi64>) -> tensor<12x1024xi1>
    %13 = stablehlo.not %12 : tensor<12x1024xi1>
    %14 = stablehlo.broadcast_in_dim %13, dims = [0, 1] : (tensor<12x1024xi1>) -> tensor<12x1024xi1>
    %15 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<bf16>) -> tensor<12x1024xbf16>
    %16 = stablehlo.broadcast_in_dim %cst_9, dims = [0, 1] : (tensor<12x1024xbf16>) -> tensor<12x1024xbf16>
    %17 = stablehlo.select %14, %15, %16 : tensor<12x1024xi1>, tensor<12x1024xbf16>
    %18 = stablehlo.convert %c_6 : (tensor<i64>) -> tensor<f64>
    %19 = stablehlo.divide %18, %0 : tensor<f64>
    %20 = stablehlo.ceil %19 : tensor<f64>
    %21 = stablehlo.convert %20 : (tensor<f64>) -> tensor<i64>
    %22 = stablehlo.reshape %21 : (tensor<i64>) -> tensor<1xi64>
    %23 = stablehlo.dynamic_iota %22, dim = 0 : (tensor<1xi64>) -> tensor<64xi64>
    %24 = stablehlo.multiply %23, %c_5 : tensor<64xi64>
    %25 = stablehlo.add %24, %c_4 : tensor<64xi64>
    %26 = stablehlo.convert %c_3 : (tensor<i64>) -> tensor<f64>
    %27 = stablehlo.divide %26, %0 : tensor<f64>
    %28 = stablehlo.ceil %27 : tensor<f64>
    %29 = stablehlo.convert %28 : (tensor<f64>) -> tensor<i64>
    %30 = stablehlo.reshape %29 : (tensor<i64>) -> tensor<1xi64>
    %31 = stablehlo.dynamic_iota %30, dim = 0 : (tensor<1xi64>) -> tensor<8xi64>
    %32 = stablehlo.multiply %31, %c_2 : tensor<8xi64>
    %33 = stablehlo.add %32, %c_1 : tensor<8xi64>
    %34 = stablehlo.reshape %33 : (tensor<8xi64>) -> tensor<8x1xi64>
    %35 = stablehlo.reshape %34 : (tensor<8x1xi64>) -> tensor<8x1x1xi64>
    %36 = stablehlo.convert %c_12 : (tensor<i64>) -> tensor<f64>
    %37 = stablehlo.divide %36, %0 : tensor<f64>
    %38 = stablehlo.ceil %37 : tensor<f64>
    %39 = stablehlo.convert %38 : (tensor<f64>) -> tensor<i64>
    %40 = stablehlo.reshape %39 : (tensor<i64>) -> tensor<1xi64>
    %41 = stablehlo.dynamic_iota %40, dim = 0 : (tensor<1xi64>) -> tensor<1xi64>
    %42 = stablehlo.multiply %41, %c_0 : tensor<1xi64>
    %43 = stablehlo.add %42, %c : tensor<1xi64>
    %44 = stablehlo.reshape %43 : (tensor<1xi64>) -> tensor<1x1xi64>
    %45 = stablehlo.reshape %44 : (tensor<1x1xi64>) -> tensor<1x1x1xi64>
    %46 = stablehlo.reshape %45 : (tensor<1x1x1xi64>) -> tensor<1x1x1x1xi64>
    %47 = stablehlo.broadcast_in_dim %46, dims = [0, 1, 2, 3] : (tensor<1x1x1x1xi64>) -> tensor<1x8x12x64xi64>
    %48 = stablehlo.reshape %47 : (tensor<1x8x12x64xi64>) -> tensor<1x8x12x64x1xi64>
    %49 = stablehlo.broadcast_in_dim %35, dims = [1, 2, 3] : (tensor<8x1x1xi64>) -> tensor<1x8x12x64xi64>
    %50 = stablehlo.reshape %49 : (tensor<1x8x12x64xi64>) -> tensor<1x8x12x64x1xi64>
    %51 = stablehlo.broadcast_in_dim %9, dims = [2, 3] : (tensor<12x1xi64>) -> tensor<1x8x12x64xi64>
    %52 = stablehlo.reshape %51 : (tensor<1x8x12x64xi64>) -> tensor<1x8x12x64x1xi64>
    %53 = stablehlo.broadcast_in_dim %25, dims = [3] : (tensor<64xi64>) -> tensor<1x8x12x64xi64>
    %54 = stablehlo.reshape %53 : (tensor<1x8x12x64xi64>) -> tensor<1x8x12x64x1xi64>
    %55 = stablehlo.concatenate %48, %50, %52, %54, dim = 4 : (tensor<1x8x12x64x1xi64>, tensor<1x8x12x64x1xi64>, tensor<1x8x12x64x1xi64>, tensor<1x8x12x64x1xi64>) -> tensor<1x8x12x64x4xi64>
    %56 = "stablehlo.scatter"(%arg1, %55, %arg2) <{indices_are_sorted = false, scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0, 1, 2, 3], scatter_dims_to_operand_dims = [0, 1, 2, 3], index_vector_dim = 4>, unique_indices = false}> ({
    ^bb0(%arg5: tensor<bf16>, %arg6: tensor<bf16>):
      stablehlo.return %arg6 : tensor<bf16>
    }) : (tensor<1x8x1024x64xbf16>, tensor<1x8x12x64x4xi64>, tensor<1x8x12x64xbf16>) -> tensor<1x8x1024x64xbf16>
    %57 = stablehlo.reshape %arg3 : (tensor<12xi64>) -> tensor<12x1xi64>
    %58 = "stablehlo.gather"(%arg0, %57) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1, 64>}> : (tensor<1024x64xbf16>, tensor<12x1xi64>) -> tensor<12x64xbf16>
    %59 = stablehlo.slice %arg4 [0:1, 11:12, 0:32000] : (tensor<1x12x32000xbf16>) -> tensor<1x1x32000xbf16>
    %60 = stablehlo.reshape %59 : (tensor<1x1x32000xbf16>) -> tensor<1x32000xbf16>
    %61 = stablehlo.iota dim = 1 : tensor<1x32000xi64>
    %62:2 = stablehlo.reduce(%60 init: %cst_10), (%61 init: %c_11) across dimensions = [1] : (tensor<1x32000xbf16>, tensor<1x32000xi64>, tensor<bf16>, tensor<i64>) -> (tensor<1xbf16>, tensor<1xi64>)
     reducer(%arg5: tensor<bf16>, %arg7: tensor<bf16>) (%arg6: tensor<i64>, %arg8: tensor<i64>)  {
      %63 = stablehlo.compare GE, %arg5, %arg7, FLOAT : (tensor<bf16>, tensor<bf16>) -> tensor<i1>
      %64 = stablehlo.select %63, %arg5, %arg7 : tensor<i1>, tensor<bf16>
      %65 = stablehlo.compare EQ, %arg5, %arg7, FLOAT : (tensor<bf16>, tensor<bf16>) -> tensor<i1>
      %66 = stablehlo.minimum %arg6, %arg8 : tensor<i64>
      %67 = stablehlo.select %63, %arg6, %arg8 : tensor<i1>, tensor<i64>
      %68 = stablehlo.select %65, %66, %67 : tensor<i1>, tensor<i64>
      stablehlo.return %64, %68 : tensor<bf16>, tensor<i64>
    }
    return %56, %17, %58, %62#1 : tensor<1x8x1024x64xbf16>, tensor<12x1024xbf16>, tensor<12x64xbf16>, tensor<1xi64>
  }
}
