module @jit_apply attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func public @main(%arg0: tensor<4x1x768xf32> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg1: tensor<768x768xf32> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg2: tensor<768xf32> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg3: tensor<768xf32> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg4: tensor<16xf32> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg5: tensor<2x4x768xf32> {ttcore.argument_type = #ttcore.argument_type<input>}, %arg6: tensor<2x768x16xf32> {ttcore.argument_type = #ttcore.argument_type<input>}) -> (tensor<2x4x768xf32>, tensor<2x4x768xf32>, tensor<2x768x16xf32>) {
    %0 = stablehlo.convolution(%arg5, %arg0) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {stride = [1], pad = [[3, 0]], lhs_dilate = [1], rhs_dilate = [1], reverse = [false]} {batch_group_count = 1 : i64, feature_group_count = 768 : i64, precision_config = [#stablehlo<precision DEFAULT>, #stablehlo<precision DEFAULT>]} : (tensor<2x4x768xf32>, tensor<4x1x768xf32>) -> tensor<2x4x768xf32>
    %1 = call @silu(%0) : (tensor<2x4x768xf32>) -> tensor<2x4x768xf32>
    %2 = stablehlo.dot_general %1, %arg1, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<2x4x768xf32>, tensor<768x768xf32>) -> tensor<2x4x768xf32>
    %3 = stablehlo.broadcast_in_dim %arg2, dims = [2] : (tensor<768xf32>) -> tensor<1x1x768xf32>
    %4 = stablehlo.broadcast_in_dim %3, dims = [0, 1, 2] : (tensor<1x1x768xf32>) -> tensor<2x4x768xf32>
    %5 = stablehlo.add %2, %4 : tensor<2x4x768xf32>
    %6 = call @softplus(%5) : (tensor<2x4x768xf32>) -> tensor<2x4x768xf32>
    %7 = stablehlo.exponential %arg3 : tensor<768xf32>
    %8 = stablehlo.negate %7 : tensor<768xf32>
    %9 = stablehlo.broadcast_in_dim %8, dims = [2] : (tensor<768xf32>) -> tensor<1x1x768xf32>
    %10 = stablehlo.broadcast_in_dim %9, dims = [0, 1, 2] : (tensor<1x1x768xf32>) -> tensor<2x4x768xf32>
    %11 = stablehlo.multiply %6, %10 : tensor<2x4x768xf32>
    %12 = call @cumsum(%11) : (tensor<2x4x768xf32>) -> tensor<2x4x768xf32>
    %13 = stablehlo.iota dim = 0 : tensor<4x4xi32>
    %c = stablehlo.constant dense<0> : tensor<i32>
    %14 = stablehlo.broadcast_in_dim %c, dims = [] : (tensor<i32>) -> tensor<4x4xi32>
    %15 = stablehlo.add %13, %14 : tensor<4x4xi32>
    %16 = stablehlo.iota dim = 1 : tensor<4x4xi32>
    %17 = stablehlo.compare GE, %15, %16, SIGNED : (tensor<4x4xi32>, tensor<4x4xi32>) -> tensor<4x4xi1>
    %18 = stablehlo.broadcast_in_dim %17, dims = [0, 1] : (tensor<4x4xi1>) -> tensor<4x4x1xi1>
    %19 = stablehlo.broadcast_in_dim %12, dims = [0, 1, 3] : (tensor<2x4x768xf32>) -> tensor<2x4x1x768xf32>
    %20 = stablehlo.broadcast_in_dim %12, dims = [0, 2, 3] : (tensor<2x4x768xf32>) -> tensor<2x1x4x768xf32>
    %21 = stablehlo.broadcast_in_dim %19, dims = [0, 1, 2, 3] : (tensor<2x4x1x768xf32>) -> tensor<2x4x4x768xf32>
    %22 = stablehlo.broadcast_in_dim %20, dims = [0, 1, 2, 3] : (tensor<2x1x4x768xf32>) -> tensor<2x4x4x768xf32>
    %23 = stablehlo.subtract %21, %22 : tensor<2x4x4x768xf32>
    %cst = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %24 = call @_where(%18, %23, %cst) : (tensor<4x4x1xi1>, tensor<2x4x4x768xf32>, tensor<f32>) -> tensor<2x4x4x768xf32>
    %25 = stablehlo.exponential %24 : tensor<2x4x4x768xf32>
    %26 = stablehlo.slice %6 [0:2, 0:3:2, 0:768] : (tensor<2x4x768xf32>) -> tensor<2x2x768xf32>
    %27 = stablehlo.slice %1 [0:2, 0:3:2, 0:768] : (tensor<2x4x768xf32>) -> tensor<2x2x768xf32>
    %28 = stablehlo.slice %6 [0:2, 1:4:2, 0:768] : (tensor<2x4x768xf32>) -> tensor<2x2x768xf32>
    %29 = stablehlo.slice %1 [0:2, 1:4:2, 0:768] : (tensor<2x4x768xf32>) -> tensor<2x2x768xf32>
    %30 = stablehlo.multiply %26, %28 : tensor<2x2x768xf32>
    %31 = stablehlo.multiply %28, %27 : tensor<2x2x768xf32>
    %32 = stablehlo.add %31, %29 : tensor<2x2x768xf32>
    %33 = stablehlo.slice %30 [0:2, 0:1:2, 0:768] : (tensor<2x2x768xf32>) -> tensor<2x1x768xf32>
    %34 = stablehlo.slice %32 [0:2, 0:1:2, 0:768] : (tensor<2x2x768xf32>) -> tensor<2x1x768xf32>
    %35 = stablehlo.slice %30 [0:2, 1:2:2, 0:768] : (tensor<2x2x768xf32>) -> tensor<2x1x768xf32>
    %36 = stablehlo.slice %32 [0:2, 1:2:2, 0:768] : (tensor<2x2x768xf32>) -> tensor<2x1x768xf32>
    %37 = stablehlo.multiply %33, %35 : tensor<2x1x768xf32>
    %38 = stablehlo.multiply %35, %34 : tensor<2x1x768xf32>
    %39 = stablehlo.add %38, %36 : tensor<2x1x768xf32>
    %40 = stablehlo.slice %37 [0:2, 0:0, 0:768] : (tensor<2x1x768xf32>) -> tensor<2x0x768xf32>
    %41 = stablehlo.slice %39 [0:2, 0:0, 0:768] : (tensor<2x1x768xf32>) -> tensor<2x0x768xf32>
    %42 = stablehlo.slice %30 [0:2, 2:2:2, 0:768] : (tensor<2x2x768xf32>) -> tensor<2x0x768xf32>
    %43 = stablehlo.slice %32 [0:2, 2:2:2, 0:768] : (tensor<2x2x768xf32>) -> tensor<2x0x768xf32>
    %44 = stablehlo.multiply %40, %42 : tensor<2x0x768xf32>
    %45 = stablehlo.multiply %42, %41 : tensor<2x0x768xf32>
    %46 = stablehlo.add %45, %43 : tensor<2x0x768xf32>
    %47 = stablehlo.slice %30 [0:2, 0:1, 0:768] : (tensor<2x2x768xf32>) -> tensor<2x1x768xf32>
    %48 = stablehlo.concatenate %47, %44, dim = 1 : (tensor<2x1x768xf32>, tensor<2x0x768xf32>) -> tensor<2x1x768xf32>
    %49 = stablehlo.slice %32 [0:2, 0:1, 0:768] : (tensor<2x2x768xf32>) -> tensor<2x1x768xf32>
    %50 = stablehlo.concatenate %49, %46, dim = 1 : (tensor<2x1x768xf32>, tensor<2x0x768xf32>) -> tensor<2x1x768xf32>
    %cst_0 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %51 = stablehlo.pad %48, %cst_0, low = [0, 0, 0], high = [0, 1, 0], interior = [0, 1, 0] : (tensor<2x1x768xf32>, tensor<f32>) -> tensor<2x2x768xf32>
    %cst_1 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %52 = stablehlo.pad %37, %cst_1, low = [0, 1, 0], high = [0, 0, 0], interior = [0, 1, 0] : (tensor<2x1x768xf32>, tensor<f32>) -> tensor<2x2x768xf32>
    %53 = stablehlo.add %51, %52 : tensor<2x2x768xf32>
    %cst_2 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %54 = stablehlo.pad %50, %cst_2, low = [0, 0, 0], high = [0, 1, 0], interior = [0, 1, 0] : (tensor<2x1x768xf32>, tensor<f32>) -> tensor<2x2x768xf32>
    %cst_3 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %55 = stablehlo.pad %39, %cst_3, low = [0, 1, 0], high = [0, 0, 0], interior = [0, 1, 0] : (tensor<2x1x768xf32>, tensor<f32>) -> tensor<2x2x768xf32>
    %56 = stablehlo.add %54, %55 : tensor<2x2x768xf32>
    %57 = stablehlo.slice %53 [0:2, 0:1, 0:768] : (tensor<2x2x768xf32>) -> tensor<2x1x768xf32>
    %58 = stablehlo.slice %56 [0:2, 0:1, 0:768] : (tensor<2x2x768xf32>) -> tensor<2x1x768xf32>
    %59 = stablehlo.slice %6 [0:2, 2:4:2, 0:768] : (tensor<2x4x768xf32>) -> tensor<2x1x768xf32>
    %60 = stablehlo.slice %1 [0:2, 2:4:2, 0:768] : (tensor<2x4x768xf32>) -> tensor<2x1x768xf32>
    %61 = stablehlo.multiply %57, %59 : tensor<2x1x768xf32>
    %62 = stablehlo.multiply %59, %58 : tensor<2x1x768xf32>
    %63 = stablehlo.add %62, %60 : tensor<2x1x768xf32>
    %64 = stablehlo.slice %6 [0:2, 0:1, 0:768] : (tensor<2x4x768xf32>) -> tensor<2x1x768xf32>
    %65 = stablehlo.concatenate %64, %61, dim = 1 : (tensor<2x1x768xf32>, tensor<2x1x768xf32>) -> tensor<2x2x768xf32>
    %66 = stablehlo.slice %1 [0:2, 0:1, 0:768] : (tensor<2x4x768xf32>) -> tensor<2x1x768xf32>
    %67 = stablehlo.concatenate %66, %63, dim = 1 : (tensor<2x1x768xf32>, tensor<2x1x768xf32>) -> tensor<2x2x768xf32>
    %cst_4 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %68 = stablehlo.pad %65, %cst_4, low = [0, 0, 0], high = [0, 1, 0], interior = [0, 1, 0] : (tensor<2x2x768xf32>, tensor<f32>) -> tensor<2x4x768xf32>
    %cst_5 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %69 = stablehlo.pad %53, %cst_5, low = [0, 1, 0], high = [0, 0, 0], interior = [0, 1, 0] : (tensor<2x2x768xf32>, tensor<f32>) -> tensor<2x4x768xf32>
    %70 = stablehlo.add %68, %69 : tensor<2x4x768xf32>
    %cst_6 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %71 = stablehlo.pad %67, %cst_6, low = [0, 0, 0], high = [0, 1, 0], interior = [0, 1, 0] : (tensor<2x2x768xf32>, tensor<f32>) -> tensor<2x4x768xf32>
    %cst_7 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %72 = stablehlo.pad %56, %cst_7, low = [0, 1, 0], high = [0, 0, 0], interior = [0, 1, 0] : (tensor<2x2x768xf32>, tensor<f32>) -> tensor<2x4x768xf32>
    %73 = stablehlo.add %71, %72 : tensor<2x4x768xf32>
    %74 = stablehlo.slice %6 [0:2, 3:4, 0:768] : (tensor<2x4x768xf32>) -> tensor<2x1x768xf32>
    %75 = stablehlo.reshape %74 : (tensor<2x1x768xf32>) -> tensor<2x768xf32>
    %76 = stablehlo.broadcast_in_dim %8, dims = [1] : (tensor<768xf32>) -> tensor<1x768xf32>
    %77 = stablehlo.broadcast_in_dim %76, dims = [0, 1] : (tensor<1x768xf32>) -> tensor<2x768xf32>
    %78 = stablehlo.multiply %75, %77 : tensor<2x768xf32>
    %79 = stablehlo.exponential %78 : tensor<2x768xf32>
    %80 = stablehlo.broadcast_in_dim %79, dims = [0, 1] : (tensor<2x768xf32>) -> tensor<2x768x1xf32>
    %81 = stablehlo.broadcast_in_dim %80, dims = [0, 1, 2] : (tensor<2x768x1xf32>) -> tensor<2x768x16xf32>
    %82 = stablehlo.multiply %arg6, %81 : tensor<2x768x16xf32>
    %83 = stablehlo.slice %1 [0:2, 3:4, 0:768] : (tensor<2x4x768xf32>) -> tensor<2x1x768xf32>
    %84 = stablehlo.reshape %83 : (tensor<2x1x768xf32>) -> tensor<2x768xf32>
    %85 = stablehlo.broadcast_in_dim %84, dims = [0, 1] : (tensor<2x768xf32>) -> tensor<2x768x1xf32>
    %86 = stablehlo.broadcast_in_dim %arg4, dims = [2] : (tensor<16xf32>) -> tensor<1x1x16xf32>
    %87 = stablehlo.broadcast_in_dim %85, dims = [0, 1, 2] : (tensor<2x768x1xf32>) -> tensor<2x768x16xf32>
    %88 = stablehlo.broadcast_in_dim %86, dims = [0, 1, 2] : (tensor<1x1x16xf32>) -> tensor<2x768x16xf32>
    %89 = stablehlo.multiply %87, %88 : tensor<2x768x16xf32>
    %90 = stablehlo.add %82, %89 : tensor<2x768x16xf32>
    %91 = stablehlo.dot_general %1, %25, batching_dims = [0, 2] x [0, 3], contracting_dims = [1] x [2], precision = [DEFAULT, DEFAULT] : (tensor<2x4x768xf32>, tensor<2x4x4x768xf32>) -> tensor<2x768x4xf32>
    %92 = stablehlo.transpose %91, dims = [0, 2, 1] : (tensor<2x768x4xf32>) -> tensor<2x4x768xf32>
    return %92, %73, %90 : tensor<2x4x768xf32>, tensor<2x4x768xf32>, tensor<2x768x16xf32>
  }
  func.func private @silu(%arg0: tensor<2x4x768xf32>) -> tensor<2x4x768xf32> {
    %0 = stablehlo.negate %arg0 : tensor<2x4x768xf32>
    %1 = stablehlo.exponential %0 : tensor<2x4x768xf32>
    %cst = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %2 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<2x4x768xf32>
    %3 = stablehlo.add %2, %1 : tensor<2x4x768xf32>
    %cst_0 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %4 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<2x4x768xf32>
    %5 = stablehlo.divide %4, %3 : tensor<2x4x768xf32>
    %6 = stablehlo.multiply %arg0, %5 : tensor<2x4x768xf32>
    return %6 : tensor<2x4x768xf32>
  }
  func.func private @softplus(%arg0: tensor<2x4x768xf32>) -> tensor<2x4x768xf32> {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<2x4x768xf32>
    %1 = stablehlo.maximum %arg0, %0 : tensor<2x4x768xf32>
    %2 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<2x4x768xf32>
    %3 = stablehlo.subtract %arg0, %2 : tensor<2x4x768xf32>
    %4 = stablehlo.compare NE, %3, %3, FLOAT : (tensor<2x4x768xf32>, tensor<2x4x768xf32>) -> tensor<2x4x768xi1>
    %5 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<2x4x768xf32>
    %6 = stablehlo.add %arg0, %5 : tensor<2x4x768xf32>
    %7 = stablehlo.abs %3 : tensor<2x4x768xf32>
    %8 = stablehlo.negate %7 : tensor<2x4x768xf32>
    %9 = stablehlo.exponential %8 : tensor<2x4x768xf32>
    %10 = stablehlo.log_plus_one %9 : tensor<2x4x768xf32>
    %11 = stablehlo.add %1, %10 : tensor<2x4x768xf32>
    %12 = stablehlo.select %4, %6, %11 : tensor<2x4x768xi1>, tensor<2x4x768xf32>
    return %12 : tensor<2x4x768xf32>
  }
  func.func private @cumsum(%arg0: tensor<2x4x768xf32>) -> tensor<2x4x768xf32> {
    %0 = call @cumsum_0(%arg0) : (tensor<2x4x768xf32>) -> tensor<2x4x768xf32>
    return %0 : tensor<2x4x768xf32>
  }
  func.func private @cumsum_0(%arg0: tensor<2x4x768xf32>) -> tensor<2x4x768xf32> {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<f32>
    %1 = "stablehlo.reduce_window"(%arg0, %0) <{base_dilations = array<i64: 1, 1, 1>, padding = dense<[[0, 0], [3, 0], [0, 0]]> : tensor<3x2xi64>, window_dilations = array<i64: 1, 1, 1>, window_dimensions = array<i64: 1, 4, 1>, window_strides = array<i64: 1, 1, 1>}> ({
    ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
      %2 = stablehlo.add %arg1, %arg2 : tensor<f32>
      stablehlo.return %2 : tensor<f32>
    }) : (tensor<2x4x768xf32>, tensor<f32>) -> tensor<2x4x768xf32>
    return %1 : tensor<2x4x768xf32>
  }
  func.func private @_where(%arg0: tensor<4x4x1xi1>, %arg1: tensor<2x4x4x768xf32>, %arg2: tensor<f32>) -> tensor<2x4x4x768xf32> {
    %0 = stablehlo.convert %arg2 : tensor<f32>
    %1 = stablehlo.broadcast_in_dim %arg0, dims = [1, 2, 3] : (tensor<4x4x1xi1>) -> tensor<2x4x4x768xi1>
    %2 = stablehlo.broadcast_in_dim %0, dims = [] : (tensor<f32>) -> tensor<2x4x4x768xf32>
    %3 = stablehlo.select %1, %arg1, %2 : tensor<2x4x4x768xi1>, tensor<2x4x4x768xf32>
    return %3 : tensor<2x4x4x768xf32>
  }
}
