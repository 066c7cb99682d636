module @jit_apply attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func public @main(%arg0: tensor<1408xbf16> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg1: tensor<1408xbf16> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg2: tensor<4x1x1408xbf16> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg3: tensor<2x96x512xbf16> {ttcore.argument_type = #ttcore.argument_type<input>}, %arg4: tensor<512x1408xi8> {ttcore.argument_type = #ttcore.argument_type<input>}, %arg5: tensor<256x1408xui8> {ttcore.argument_type = #ttcore.argument_type<input>}, %arg6: tensor<4x1x1408xui8> {ttcore.argument_type = #ttcore.argument_type<input>}) -> (tensor<2x96x1408xbf16>, tensor<2x96x1408xbf16>, tensor<2x96x1408xbf16>) {
    %0 = stablehlo.convert %arg4 : (tensor<512x1408xi8>) -> tensor<512x1408xbf16>
    %1 = stablehlo.dot_general %arg3, %0, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<2x96x512xbf16>, tensor<512x1408xbf16>) -> tensor<2x96x1408xbf16>
    %2 = stablehlo.broadcast_in_dim %arg0, dims = [2] : (tensor<1408xbf16>) -> tensor<1x1x1408xbf16>
    %3 = stablehlo.broadcast_in_dim %2, dims = [0, 1, 2] : (tensor<1x1x1408xbf16>) -> tensor<2x96x1408xbf16>
    %4 = stablehlo.multiply %1, %3 : tensor<2x96x1408xbf16>
    %5 = stablehlo.abs %arg3 : tensor<2x96x512xbf16>
    %cst = stablehlo.constant dense<0xFF80> : tensor<bf16>
    %6 = stablehlo.reduce(%5 init: %cst) applies stablehlo.maximum across dimensions = [2] : (tensor<2x96x512xbf16>, tensor<bf16>) -> tensor<2x96xbf16>
    %7 = stablehlo.broadcast_in_dim %6, dims = [0, 1] : (tensor<2x96xbf16>) -> tensor<2x96x1xbf16>
    %cst_0 = stablehlo.constant dense<1.270000e+02> : tensor<bf16>
    %8 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<bf16>) -> tensor<2x96x1xbf16>
    %9 = stablehlo.divide %7, %8 : tensor<2x96x1xbf16>
    %10 = stablehlo.broadcast_in_dim %9, dims = [0, 1, 2] : (tensor<2x96x1xbf16>) -> tensor<2x96x512xbf16>
    %11 = stablehlo.divide %arg3, %10 : tensor<2x96x512xbf16>
    %12 = call @round(%11) : (tensor<2x96x512xbf16>) -> tensor<2x96x512xbf16>
    %c = stablehlo.constant dense<-128> : tensor<i32>
    %c_1 = stablehlo.constant dense<127> : tensor<i32>
    %13 = call @clip(%12, %c, %c_1) : (tensor<2x96x512xbf16>, tensor<i32>, tensor<i32>) -> tensor<2x96x512xbf16>
    %14 = stablehlo.convert %13 : (tensor<2x96x512xbf16>) -> tensor<2x96x512xi8>
    %15 = stablehlo.dot_general %14, %arg4, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<2x96x512xi8>, tensor<512x1408xi8>) -> tensor<2x96x1408xi32>
    %16 = stablehlo.convert %15 : (tensor<2x96x1408xi32>) -> tensor<2x96x1408xbf16>
    %17 = stablehlo.broadcast_in_dim %9, dims = [0, 1, 2] : (tensor<2x96x1xbf16>) -> tensor<2x96x1408xbf16>
    %18 = stablehlo.multiply %16, %17 : tensor<2x96x1408xbf16>
    %19 = stablehlo.broadcast_in_dim %arg1, dims = [2] : (tensor<1408xbf16>) -> tensor<1x1x1408xbf16>
    %20 = stablehlo.broadcast_in_dim %19, dims = [0, 1, 2] : (tensor<1x1x1408xbf16>) -> tensor<2x96x1408xbf16>
    %21 = stablehlo.multiply %18, %20 : tensor<2x96x1408xbf16>
    %c_2 = stablehlo.constant dense<15> : tensor<ui8>
    %22 = stablehlo.broadcast_in_dim %c_2, dims = [] : (tensor<ui8>) -> tensor<256x1408xui8>
    %23 = stablehlo.and %arg5, %22 : tensor<256x1408xui8>
    %c_3 = stablehlo.constant dense<4> : tensor<ui8>
    %24 = stablehlo.broadcast_in_dim %c_3, dims = [] : (tensor<ui8>) -> tensor<256x1408xui8>
    %25 = stablehlo.shift_right_logical %arg5, %24 : tensor<256x1408xui8>
    %26 = stablehlo.broadcast_in_dim %23, dims = [0, 2] : (tensor<256x1408xui8>) -> tensor<256x1x1408xui8>
    %27 = stablehlo.broadcast_in_dim %25, dims = [0, 2] : (tensor<256x1408xui8>) -> tensor<256x1x1408xui8>
    %28 = stablehlo.concatenate %26, %27, dim = 1 : (tensor<256x1x1408xui8>, tensor<256x1x1408xui8>) -> tensor<256x2x1408xui8>
    %29 = stablehlo.reshape %28 : (tensor<256x2x1408xui8>) -> tensor<4x128x1408xui8>
    %30 = stablehlo.convert %29 : (tensor<4x128x1408xui8>) -> tensor<4x128x1408xbf16>
    %31 = stablehlo.convert %arg6 : (tensor<4x1x1408xui8>) -> tensor<4x1x1408xbf16>
    %32 = stablehlo.broadcast_in_dim %31, dims = [0, 1, 2] : (tensor<4x1x1408xbf16>) -> tensor<4x128x1408xbf16>
    %33 = stablehlo.subtract %30, %32 : tensor<4x128x1408xbf16>
    %34 = stablehlo.broadcast_in_dim %arg2, dims = [0, 1, 2] : (tensor<4x1x1408xbf16>) -> tensor<4x128x1408xbf16>
    %35 = stablehlo.multiply %33, %34 : tensor<4x128x1408xbf16>
    %36 = stablehlo.reshape %35 : (tensor<4x128x1408xbf16>) -> tensor<512x1408xbf16>
    %37 = stablehlo.dot_general %arg3, %36, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<2x96x512xbf16>, tensor<512x1408xbf16>) -> tensor<2x96x1408xbf16>
    return %4, %21, %37 : tensor<2x96x1408xbf16>, tensor<2x96x1408xbf16>, tensor<2x96x1408xbf16>
  }
  func.func private @round(%arg0: tensor<2x96x512xbf16>) -> tensor<2x96x512xbf16> {
    %0 = stablehlo.round_nearest_even %arg0 : tensor<2x96x512xbf16>
    return %0 : tensor<2x96x512xbf16>
  }
  func.func private @clip(%arg0: tensor<2x96x512xbf16>, %arg1: tensor<i32>, %arg2: tensor<i32>) -> tensor<2x96x512xbf16> {
    %0 = stablehlo.convert %arg1 : (tensor<i32>) -> tensor<bf16>
    %1 = stablehlo.broadcast_in_dim %0, dims = [] : (tensor<bf16>) -> tensor<2x96x512xbf16>
    %2 = stablehlo.maximum %1, %arg0 : tensor<2x96x512xbf16>
    %3 = stablehlo.convert %arg2 : (tensor<i32>) -> tensor<bf16>
    %4 = stablehlo.broadcast_in_dim %3, dims = [] : (tensor<bf16>) -> tensor<2x96x512xbf16>
    %5 = stablehlo.minimum %4, %2 : tensor<2x96x512xbf16>
    return %5 : tensor<2x96x512xbf16>
  }
}
