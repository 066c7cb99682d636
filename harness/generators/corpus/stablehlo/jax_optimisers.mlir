module @jit_apply attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func public @main(%arg0: tensor<512x1408xbf16> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg1: tensor<512x1408xf32> {ttcore.argument_type = #ttcore.argument_type<input>}, %arg2: tensor<512x1408xf32> {ttcore.argument_type = #ttcore.argument_type<input>}, %arg3: tensor<512x1408xf32> {ttcore.argument_type = #ttcore.argument_type<input>}, %arg4: tensor<i32> {ttcore.argument_type = #ttcore.argument_type<input>}) -> (tensor<512x1408xbf16>, tensor<512x1408xf32>, tensor<512x1408xf32>, tensor<512x1408xf32>, tensor<i32>) {
    %0 = call @norm(%arg1) : (tensor<512x1408xf32>) -> tensor<f32>
    %cst = stablehlo.constant dense<9.99999997E-7> : tensor<f32>
    %1 = stablehlo.add %0, %cst : tensor<f32>
    %cst_0 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %2 = stablehlo.divide %cst_0, %1 : tensor<f32>
    %cst_1 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %3 = stablehlo.minimum %cst_1, %2 : tensor<f32>
    %4 = stablehlo.broadcast_in_dim %3, dims = [] : (tensor<f32>) -> tensor<512x1408xf32>
    %5 = stablehlo.multiply %arg1, %4 : tensor<512x1408xf32>
    %cst_2 = stablehlo.constant dense<0.899999976> : tensor<f32>
    %6 = stablehlo.broadcast_in_dim %cst_2, dims = [] : (tensor<f32>) -> tensor<512x1408xf32>
    %7 = stablehlo.multiply %6, %arg2 : tensor<512x1408xf32>
    %cst_3 = stablehlo.constant dense<1.000000e-01> : tensor<f32>
    %8 = stablehlo.broadcast_in_dim %cst_3, dims = [] : (tensor<f32>) -> tensor<512x1408xf32>
    %9 = stablehlo.multiply %8, %5 : tensor<512x1408xf32>
    %10 = stablehlo.add %7, %9 : tensor<512x1408xf32>
    %cst_4 = stablehlo.constant dense<9.990000e-01> : tensor<f32>
    %11 = stablehlo.broadcast_in_dim %cst_4, dims = [] : (tensor<f32>) -> tensor<512x1408xf32>
    %12 = stablehlo.multiply %11, %arg3 : tensor<512x1408xf32>
    %13 = stablehlo.multiply %5, %5 : tensor<512x1408xf32>
    %cst_5 = stablehlo.constant dense<1.000000e-03> : tensor<f32>
    %14 = stablehlo.broadcast_in_dim %cst_5, dims = [] : (tensor<f32>) -> tensor<512x1408xf32>
    %15 = stablehlo.multiply %14, %13 : tensor<512x1408xf32>
    %16 = stablehlo.add %12, %15 : tensor<512x1408xf32>
    %17 = stablehlo.convert %arg4 : (tensor<i32>) -> tensor<f32>
    %cst_6 = stablehlo.constant dense<0.899999976> : tensor<f32>
    %18 = stablehlo.convert %arg4 : (tensor<i32>) -> tensor<f32>
    %19 = stablehlo.power %cst_6, %18 : tensor<f32>
    %cst_7 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %20 = stablehlo.subtract %cst_7, %19 : tensor<f32>
    %21 = stablehlo.broadcast_in_dim %20, dims = [] : (tensor<f32>) -> tensor<512x1408xf32>
    %22 = stablehlo.divide %10, %21 : tensor<512x1408xf32>
    %23 = stablehlo.convert %arg4 : (tensor<i32>) -> tensor<f32>
    %cst_8 = stablehlo.constant dense<9.990000e-01> : tensor<f32>
    %24 = stablehlo.convert %arg4 : (tensor<i32>) -> tensor<f32>
    %25 = stablehlo.power %cst_8, %24 : tensor<f32>
    %cst_9 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %26 = stablehlo.subtract %cst_9, %25 : tensor<f32>
    %27 = stablehlo.broadcast_in_dim %26, dims = [] : (tensor<f32>) -> tensor<512x1408xf32>
    %28 = stablehlo.divide %16, %27 : tensor<512x1408xf32>
    %29 = stablehlo.sqrt %28 : tensor<512x1408xf32>
    %cst_10 = stablehlo.constant dense<9.99999993E-9> : tensor<f32>
    %30 = stablehlo.broadcast_in_dim %cst_10, dims = [] : (tensor<f32>) -> tensor<512x1408xf32>
    %31 = stablehlo.add %29, %30 : tensor<512x1408xf32>
    %32 = stablehlo.divide %22, %31 : tensor<512x1408xf32>
    %cst_11 = stablehlo.constant dense<1.000980e-02> : tensor<bf16>
    %33 = stablehlo.broadcast_in_dim %cst_11, dims = [] : (tensor<bf16>) -> tensor<512x1408xbf16>
    %34 = stablehlo.multiply %33, %arg0 : tensor<512x1408xbf16>
    %35 = stablehlo.convert %34 : (tensor<512x1408xbf16>) -> tensor<512x1408xf32>
    %36 = stablehlo.add %32, %35 : tensor<512x1408xf32>
    %cst_12 = stablehlo.constant dense<1.000000e-03> : tensor<f32>
    %37 = stablehlo.broadcast_in_dim %cst_12, dims = [] : (tensor<f32>) -> tensor<512x1408xf32>
    %38 = stablehlo.multiply %37, %36 : tensor<512x1408xf32>
    %39 = stablehlo.convert %38 : (tensor<512x1408xf32>) -> tensor<512x1408xbf16>
    %40 = stablehlo.subtract %arg0, %39 : tensor<512x1408xbf16>
    %41 = stablehlo.sign %10 : tensor<512x1408xf32>
    %cst_13 = stablehlo.constant dense<9.99999974E-5> : tensor<f32>
    %42 = stablehlo.broadcast_in_dim %cst_13, dims = [] : (tensor<f32>) -> tensor<512x1408xf32>
    %43 = stablehlo.multiply %42, %41 : tensor<512x1408xf32>
    %44 = stablehlo.convert %arg0 : (tensor<512x1408xbf16>) -> tensor<512x1408xf32>
    %45 = stablehlo.subtract %44, %43 : tensor<512x1408xf32>
    %c = stablehlo.constant dense<1> : tensor<i32>
    %46 = stablehlo.add %arg4, %c : tensor<i32>
    return %40, %45, %10, %16, %46 : tensor<512x1408xbf16>, tensor<512x1408xf32>, tensor<512x1408xf32>, tensor<512x1408xf32>, tensor<i32>
  }
  func.func private @norm(%arg0: tensor<512x1408xf32>) -> tensor<f32> {
    %0 = stablehlo.multiply %arg0, %arg0 : tensor<512x1408xf32>
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %1 = stablehlo.reduce(%0 init: %cst) applies stablehlo.add across dimensions = [0, 1] : (tensor<512x1408xf32>, tensor<f32>) -> tensor<f32>
    %2 = stablehlo.sqrt %1 : tensor<f32>
    return %2 : tensor<f32>
  }
}
