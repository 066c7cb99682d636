module {
  func.func @main(%arg0: tensor<32x6xf32> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg1: tensor<2x6x128x128xf32> {ttcore.argument_type = #ttcore.argument_type<input>}) -> tensor<2x6x128x128xf32> {
    %c = stablehlo.constant dense<8> : tensor<128x128xi64>
    %c_0 = stablehlo.constant dense<16> : tensor<128x128xi64>
    %c_1 = stablehlo.constant dense<0> : tensor<128x128xi64>
    %c_2 = stablehlo.constant dense<15> : tensor<i64>
    %c_3 = stablehlo.constant dense<0> : tensor<128xi64>
    %c_4 = stablehlo.constant dense<1> : tensor<128xi64>
    %c_5 = stablehlo.constant dense<-9223372036854775808> : tensor<i64>
    %cst = arith.constant dense<8> : tensor<1xi64>
    %cst_6 = arith.constant dense<2.770000e+00> : tensor<1xf64>
    %c_7 = stablehlo.constant dense<1> : tensor<i64>
    %c_8 = stablehlo.constant dense<128> : tensor<i64>
    %0 = stablehlo.convert %c_7 : (tensor<i64>) -> tensor<f64>
    %1 = stablehlo.convert %c_8 : (tensor<i64>) -> tensor<f64>
    %2 = stablehlo.divide %1, %0 : tensor<f64>
    %3 = stablehlo.ceil %2 : tensor<f64>
    %4 = stablehlo.convert %3 : (tensor<f64>) -> tensor<i64>
    %5 = stablehlo.reshape %4 : (tensor<i64>) -> tensor<1xi64>
    %6 = stablehlo.dynamic_iota %5, dim = 0 : (tensor<1xi64>) -> tensor<128xi64>
    %7 = stablehlo.multiply %6, %c_4 : tensor<128xi64>
    %8 = stablehlo.add %7, %c_3 : tensor<128xi64>
    %9 = stablehlo.reshape %8 : (tensor<128xi64>) -> tensor<1x128xi64>
    %10 = stablehlo.reshape %8 : (tensor<128xi64>) -> tensor<128x1xi64>
    %11 = stablehlo.broadcast_in_dim %9, dims = [0, 1] : (tensor<1x128xi64>) -> tensor<128x128xi64>
    %12 = stablehlo.broadcast_in_dim %10, dims = [0, 1] : (tensor<128x1xi64>) -> tensor<128x128xi64>
    %13 = stablehlo.subtract %11, %12 : tensor<128x128xi64>
    %14 = stablehlo.abs %13 : tensor<128x128xi64>
    %15 = stablehlo.convert %14 : (tensor<128x128xi64>) -> tensor<128x128xf32>
    %16 = stablehlo.convert %cst : (tensor<1xi64>) -> tensor<1xf32>
    %17 = stablehlo.reshape %16 : (tensor<1xf32>) -> tensor<f32>
    %18 = stablehlo.broadcast_in_dim %17, dims = [] : (tensor<f32>) -> tensor<128x128xf32>
    %19 = stablehlo.divide %15, %18 : tensor<128x128xf32>
    %20 = stablehlo.log %19 : tensor<128x128xf32>
    %21 = stablehlo.convert %cst_6 : (tensor<1xf64>) -> tensor<1xf32>
    %22 = stablehlo.reshape %21 : (tensor<1xf32>) -> tensor<f32>
    %23 = stablehlo.broadcast_in_dim %22, dims = [] : (tensor<f32>) -> tensor<128x128xf32>
    %24 = stablehlo.divide %20, %23 : tensor<128x128xf32>
    %25 = stablehlo.multiply %24, %18 : tensor<128x128xf32>
    %26 = stablehlo.add %25, %18 : tensor<128x128xf32>
    %27 = stablehlo.convert %26 : (tensor<128x128xf32>) -> tensor<128x128xi64>
    %28 = stablehlo.clamp %c_5, %27, %c_2 : (tensor<i64>, tensor<128x128xi64>, tensor<i64>) -> tensor<128x128xi64>
    %29 = stablehlo.compare GT, %13, %c_1, SIGNED : (tensor<128x128xi64>, tensor<128x128xi64>) -> tensor<128x128xi1>
    %30 = stablehlo.convert %29 : (tensor<128x128xi1>) -> tensor<128x128xi64>
    %31 = stablehlo.multiply %30, %c_0 : tensor<128x128xi64>
    %32 = stablehlo.compare LT, %14, %c, SIGNED : (tensor<128x128xi64>, tensor<128x128xi64>) -> tensor<128x128xi1>
    %33 = stablehlo.broadcast_in_dim %32, dims = [0, 1] : (tensor<128x128xi1>) -> tensor<128x128xi1>
    %34 = stablehlo.broadcast_in_dim %14, dims = [0, 1] : (tensor<128x128xi64>) -> tensor<128x128xi64>
    %35 = stablehlo.broadcast_in_dim %28, dims = [0, 1] : (tensor<128x128xi64>) -> tensor<128x128xi64>
    %36 = stablehlo.select %33, %34, %35 : tensor<128x128xi1>, tensor<128x128xi64>
    %37 = stablehlo.add %31, %36 : tensor<128x128xi64>
    %38 = "stablehlo.gather"(%arg0, %37) <{dimension_numbers = #stablehlo.gather<offset_dims = [2], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 2>, indices_are_sorted = false, slice_sizes = array<i64: 1, 6>}> : (tensor<32x6xf32>, tensor<128x128xi64>) -> tensor<128x128x6xf32>
    %39 = stablehlo.convert %38 : tensor<128x128x6xf32>
    %40 = stablehlo.transpose %39, dims = [2, 0, 1] : (tensor<128x128x6xf32>) -> tensor<6x128x128xf32>
    %41 = stablehlo.broadcast_in_dim %40, dims = [1, 2, 3] : (tensor<6x128x128xf32>) -> tensor<2x6x128x128xf32>
    %42 = stablehlo.add %arg1, %41 : tensor<2x6x128x128xf32>
    return %42 : tensor<2x6x128x128xf32>
  }
}
