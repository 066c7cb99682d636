module @jit_apply attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func public @main(%arg0: tensor<512x8xbf16> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg1: tensor<8xbf16> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg2: tensor<8x512x1536xbf16> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg3: tensor<8x768x512xbf16> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg4: tensor<128x512xbf16> {ttcore.argument_type = #ttcore.argument_type<input>}) -> (tensor<128x512xbf16>, tensor<128x8xf32>, tensor<128x512xbf16>) {
    %0 = stablehlo.dot_general %arg4, %arg0, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT] : (tensor<128x512xbf16>, tensor<512x8xbf16>) -> tensor<128x8xbf16>
    %1 = stablehlo.broadcast_in_dim %arg1, dims = [1] : (tensor<8xbf16>) -> tensor<1x8xbf16>
    %2 = stablehlo.broadcast_in_dim %1, dims = [0, 1] : (tensor<1x8xbf16>) -> tensor<128x8xbf16>
    %3 = stablehlo.add %0, %2 : tensor<128x8xbf16>
    %4 = stablehlo.convert %3 : (tensor<128x8xbf16>) -> tensor<128x8xf32>
    %cst = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %5 = stablehlo.reduce(%4 init: %cst) applies stablehlo.maximum across dimensions = [1] : (tensor<128x8xf32>, tensor<f32>) -> tensor<128xf32>
    %cst_0 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %6 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<128xf32>
    %7 = stablehlo.maximum %6, %5 : tensor<128xf32>
    %8 = stablehlo.broadcast_in_dim %7, dims = [0] : (tensor<128xf32>) -> tensor<128x1xf32>
    %9 = stablehlo.broadcast_in_dim %8, dims = [0, 1] : (tensor<128x1xf32>) -> tensor<128x8xf32>
    %10 = stablehlo.subtract %4, %9 : tensor<128x8xf32>
    %11 = stablehlo.exponential %10 : tensor<128x8xf32>
    %cst_1 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %12 = stablehlo.reduce(%11 init: %cst_1) applies stablehlo.add across dimensions = [1] : (tensor<128x8xf32>, tensor<f32>) -> tensor<128xf32>
    %13 = stablehlo.broadcast_in_dim %12, dims = [0] : (tensor<128xf32>) -> tensor<128x1xf32>
    %14 = stablehlo.broadcast_in_dim %13, dims = [0, 1] : (tensor<128x1xf32>) -> tensor<128x8xf32>
    %15 = stablehlo.divide %11, %14 : tensor<128x8xf32>
    %values, %indices = chlo.top_k(%15, k = 2) : tensor<128x8xf32> -> (tensor<128x2xf32>, tensor<128x2xi32>)
    %16 = call @_one_hot(%indices) : (tensor<128x2xi32>) -> tensor<128x2x8xf32>
    %cst_2 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %17 = stablehlo.reduce(%values init: %cst_2) applies stablehlo.add across dimensions = [1] : (tensor<128x2xf32>, tensor<f32>) -> tensor<128xf32>
    %18 = stablehlo.broadcast_in_dim %17, dims = [0] : (tensor<128xf32>) -> tensor<128x1xf32>
    %19 = stablehlo.broadcast_in_dim %18, dims = [0, 1] : (tensor<128x1xf32>) -> tensor<128x2xf32>
    %20 = stablehlo.divide %values, %19 : tensor<128x2xf32>
    %21 = stablehlo.dot_general %20, %16, batching_dims = [0] x [0], contracting_dims = [1] x [1], precision = [DEFAULT, DEFAULT] : (tensor<128x2xf32>, tensor<128x2x8xf32>) -> tensor<128x8xf32>
    %22 = stablehlo.convert %21 : (tensor<128x8xf32>) -> tensor<128x8xbf16>
    %23 = stablehlo.dot_general %arg2, %arg4, contracting_dims = [1] x [1], precision = [DEFAULT, DEFAULT] : (tensor<8x512x1536xbf16>, tensor<128x512xbf16>) -> tensor<8x1536x128xbf16>
    %24 = stablehlo.transpose %23, dims = [0, 2, 1] : (tensor<8x1536x128xbf16>) -> tensor<8x128x1536xbf16>
    %25 = stablehlo.slice %24 [0:8, 0:128, 0:1536:2] : (tensor<8x128x1536xbf16>) -> tensor<8x128x768xbf16>
    %cst_3 = stablehlo.constant dense<7.000000e+00> : tensor<bf16>
    %26 = stablehlo.broadcast_in_dim %cst_3, dims = [] : (tensor<bf16>) -> tensor<8x128x768xbf16>
    %27 = stablehlo.minimum %25, %26 : tensor<8x128x768xbf16>
    %28 = stablehlo.slice %24 [0:8, 0:128, 1:1536:2] : (tensor<8x128x1536xbf16>) -> tensor<8x128x768xbf16>
    %c = stablehlo.constant dense<-7> : tensor<i32>
    %c_4 = stablehlo.constant dense<7> : tensor<i32>
    %29 = call @clip(%28, %c, %c_4) : (tensor<8x128x768xbf16>, tensor<i32>, tensor<i32>) -> tensor<8x128x768xbf16>
    %cst_5 = stablehlo.constant dense<1.000000e+00> : tensor<bf16>
    %30 = stablehlo.broadcast_in_dim %cst_5, dims = [] : (tensor<bf16>) -> tensor<8x128x768xbf16>
    %31 = stablehlo.add %29, %30 : tensor<8x128x768xbf16>
    %32 = stablehlo.multiply %31, %27 : tensor<8x128x768xbf16>
    %cst_6 = stablehlo.constant dense<1.703130e+00> : tensor<bf16>
    %33 = stablehlo.broadcast_in_dim %cst_6, dims = [] : (tensor<bf16>) -> tensor<8x128x768xbf16>
    %34 = stablehlo.multiply %33, %27 : tensor<8x128x768xbf16>
    %35 = stablehlo.negate %34 : tensor<8x128x768xbf16>
    %36 = stablehlo.exponential %35 : tensor<8x128x768xbf16>
    %cst_7 = stablehlo.constant dense<1.000000e+00> : tensor<bf16>
    %37 = stablehlo.broadcast_in_dim %cst_7, dims = [] : (tensor<bf16>) -> tensor<8x128x768xbf16>
    %38 = stablehlo.add %37, %36 : tensor<8x128x768xbf16>
    %cst_8 = stablehlo.constant dense<1.000000e+00> : tensor<bf16>
    %39 = stablehlo.broadcast_in_dim %cst_8, dims = [] : (tensor<bf16>) -> tensor<8x128x768xbf16>
    %40 = stablehlo.divide %39, %38 : tensor<8x128x768xbf16>
    %41 = stablehlo.multiply %32, %40 : tensor<8x128x768xbf16>
    %42 = stablehlo.reshape %indices : (tensor<128x2xi32>) -> tensor<256xi32>
    %43 = call @argsort(%42) : (tensor<256xi32>) -> tensor<256xi32>
    %cst_9 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %44 = stablehlo.reduce(%16 init: %cst_9) applies stablehlo.add across dimensions = [1] : (tensor<128x2x8xf32>, tensor<f32>) -> tensor<128x8xf32>
    %45 = call @cumsum(%44) : (tensor<128x8xf32>) -> tensor<128x8xf32>
    %cst_10 = stablehlo.constant dense<0.000000e+00> : tensor<bf16>
    %46 = stablehlo.broadcast_in_dim %cst_10, dims = [] : (tensor<bf16>) -> tensor<128x512xbf16>
    %c_11 = stablehlo.constant dense<2> : tensor<i32>
    %47 = call @floor_divide(%43, %c_11) : (tensor<256xi32>, tensor<i32>) -> tensor<256xi32>
    %c_12 = stablehlo.constant dense<2> : tensor<i32>
    %48 = call @floor_divide(%43, %c_12) : (tensor<256xi32>, tensor<i32>) -> tensor<256xi32>
    %c_13 = stablehlo.constant dense<0> : tensor<i32>
    %49 = stablehlo.broadcast_in_dim %c_13, dims = [] : (tensor<i32>) -> tensor<256xi32>
    %50 = stablehlo.compare LT, %48, %49, SIGNED : (tensor<256xi32>, tensor<256xi32>) -> tensor<256xi1>
    %c_14 = stablehlo.constant dense<128> : tensor<i32>
    %51 = stablehlo.broadcast_in_dim %c_14, dims = [] : (tensor<i32>) -> tensor<256xi32>
    %52 = stablehlo.add %48, %51 : tensor<256xi32>
    %53 = stablehlo.select %50, %52, %48 : tensor<256xi1>, tensor<256xi32>
    %54 = stablehlo.broadcast_in_dim %53, dims = [0] : (tensor<256xi32>) -> tensor<256x1xi32>
    %55 = "stablehlo.gather"(%arg4, %54) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, indices_are_sorted = false, slice_sizes = array<i64: 1, 512>}> : (tensor<128x512xbf16>, tensor<256x1xi32>) -> tensor<256x512xbf16>
    %c_15 = stablehlo.constant dense<0> : tensor<i32>
    %56 = stablehlo.broadcast_in_dim %c_15, dims = [] : (tensor<i32>) -> tensor<256xi32>
    %57 = stablehlo.compare LT, %47, %56, SIGNED : (tensor<256xi32>, tensor<256xi32>) -> tensor<256xi1>
    %c_16 = stablehlo.constant dense<128> : tensor<i32>
    %58 = stablehlo.broadcast_in_dim %c_16, dims = [] : (tensor<i32>) -> tensor<256xi32>
    %59 = stablehlo.add %47, %58 : tensor<256xi32>
    %60 = stablehlo.select %57, %59, %47 : tensor<256xi1>, tensor<256xi32>
    %61 = stablehlo.broadcast_in_dim %60, dims = [0] : (tensor<256xi32>) -> tensor<256x1xi32>
    %62 = "stablehlo.scatter"(%46, %61, %55) <{indices_are_sorted = false, scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>, unique_indices = false}> ({
    ^bb0(%arg5: tensor<bf16>, %arg6: tensor<bf16>):
      %65 = stablehlo.add %arg5, %arg6 : tensor<bf16>
      stablehlo.return %65 : tensor<bf16>
    }) : (tensor<128x512xbf16>, tensor<256x1xi32>, tensor<256x512xbf16>) -> tensor<128x512xbf16>
    %63 = stablehlo.dot_general %41, %arg3, batching_dims = [0] x [0], contracting_dims = [2] x [1], precision = [DEFAULT, DEFAULT] : (tensor<8x128x768xbf16>, tensor<8x768x512xbf16>) -> tensor<8x128x512xbf16>
    %64 = stablehlo.dot_general %63, %22, batching_dims = [1] x [0], contracting_dims = [0] x [1], precision = [DEFAULT, DEFAULT] : (tensor<8x128x512xbf16>, tensor<128x8xbf16>) -> tensor<128x512xbf16>
    return %64, %45, %62 : tensor<128x512xbf16>, tensor<128x8xf32>, tensor<128x512xbf16>
  }
  func.func private @_one_hot(%arg0: tensor<128x2xi32>) -> tensor<128x2x8xf32> {
    %0 = stablehlo.broadcast_in_dim %arg0, dims = [0, 1] : (tensor<128x2xi32>) -> tensor<128x2x1xi32>
    %1 = stablehlo.iota dim = 2 : tensor<1x1x8xi32>
    %2 = stablehlo.broadcast_in_dim %0, dims = [0, 1, 2] : (tensor<128x2x1xi32>) -> tensor<128x2x8xi32>
    %3 = stablehlo.broadcast_in_dim %1, dims = [0, 1, 2] : (tensor<1x1x8xi32>) -> tensor<128x2x8xi32>
    %4 = stablehlo.compare EQ, %2, %3, SIGNED : (tensor<128x2x8xi32>, tensor<128x2x8xi32>) -> tensor<128x2x8xi1>
    %5 = stablehlo.convert %4 : (tensor<128x2x8xi1>) -> tensor<128x2x8xf32>
    return %5 : tensor<128x2x8xf32>
  }
  func.func private @clip(%arg0: tensor<8x128x768xbf16>, %arg1: tensor<i32>, %arg2: tensor<i32>) -> tensor<8x128x768xbf16> {
    %0 = stablehlo.convert %arg1 : (tensor<i32>) -> tensor<bf16>
    %1 = stablehlo.broadcast_in_dim %0, dims = [] : (tensor<bf16>) -> tensor<8x128x768xbf16>
    %2 = stablehlo.maximum %1, %arg0 : tensor<8x128x768xbf16>
    %3 = stablehlo.convert %arg2 : (tensor<i32>) -> tensor<bf16>
    %4 = stablehlo.broadcast_in_dim %3, dims = [] : (tensor<bf16>) -> tensor<8x128x768xbf16>
    %5 = stablehlo.minimum %4, %2 : tensor<8x128x768xbf16>
    return %5 : tensor<8x128x768xbf16>
  }
  func.func private @argsort(%arg0: tensor<256xi32>) -> tensor<256xi32> {
    %0 = stablehlo.iota dim = 0 : tensor<256xi32>
    %1:2 = "stablehlo.sort"(%arg0, %0) <{dimension = 0 : i64, is_stable = true}> ({
    ^bb0(%arg1: tensor<i32>, %arg2: tensor<i32>, %arg3: tensor<i32>, %arg4: tensor<i32>):
      %2 = stablehlo.compare LT, %arg1, %arg2, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
      stablehlo.return %2 : tensor<i1>
    }) : (tensor<256xi32>, tensor<256xi32>) -> (tensor<256xi32>, tensor<256xi32>)
    return %1#1 : tensor<256xi32>
  }
  func.func private @cumsum(%arg0: tensor<128x8xf32>) -> tensor<128x8xf32> {
    %0 = call @cumsum_0(%arg0) : (tensor<128x8xf32>) -> tensor<128x8xf32>
    return %0 : tensor<128x8xf32>
  }
  func.func private @cumsum_0(%arg0: tensor<128x8xf32>) -> tensor<128x8xf32> {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<f32>
    %1 = "stablehlo.reduce_window"(%arg0, %0) <{base_dilations = array<i64: 1, 1>, padding = dense<[[127, 0], [0, 0]]> : tensor<2x2xi64>, window_dilations = array<i64: 1, 1>, window_dimensions = array<i64: 128, 1>, window_strides = array<i64: 1, 1>}> ({
    ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
      %2 = stablehlo.add %arg1, %arg2 : tensor<f32>
      stablehlo.return %2 : tensor<f32>
    }) : (tensor<128x8xf32>, tensor<f32>) -> tensor<128x8xf32>
    return %1 : tensor<128x8xf32>
  }
  func.func private @floor_divide(%arg0: tensor<256xi32>, %arg1: tensor<i32>) -> tensor<256xi32> {
    %0 = stablehlo.convert %arg1 : tensor<i32>
    %1 = stablehlo.broadcast_in_dim %0, dims = [] : (tensor<i32>) -> tensor<256xi32>
    %2 = stablehlo.divide %arg0, %1 : tensor<256xi32>
    %3 = stablehlo.sign %arg0 : tensor<256xi32>
    %4 = stablehlo.sign %0 : tensor<i32>
    %5 = stablehlo.broadcast_in_dim %4, dims = [] : (tensor<i32>) -> tensor<256xi32>
    %6 = stablehlo.compare NE, %3, %5, SIGNED : (tensor<256xi32>, tensor<256xi32>) -> tensor<256xi1>
    %7 = stablehlo.broadcast_in_dim %0, dims = [] : (tensor<i32>) -> tensor<256xi32>
    %8 = stablehlo.remainder %arg0, %7 : tensor<256xi32>
    %c = stablehlo.constant dense<0> : tensor<i32>
    %9 = stablehlo.broadcast_in_dim %c, dims = [] : (tensor<i32>) -> tensor<256xi32>
    %10 = stablehlo.compare NE, %8, %9, SIGNED : (tensor<256xi32>, tensor<256xi32>) -> tensor<256xi1>
    %11 = stablehlo.and %6, %10 : tensor<256xi1>
    %c_0 = stablehlo.constant dense<1> : tensor<i32>
    %12 = stablehlo.broadcast_in_dim %c_0, dims = [] : (tensor<i32>) -> tensor<256xi32>
    %13 = stablehlo.subtract %2, %12 : tensor<256xi32>
    %14 = call @_where(%11, %13, %2) : (tensor<256xi1>, tensor<256xi32>, tensor<256xi32>) -> tensor<256xi32>
    return %14 : tensor<256xi32>
  }
  func.func private @_where(%arg0: tensor<256xi1>, %arg1: tensor<256xi32>, %arg2: tensor<256xi32>) -> tensor<256xi32> {
    %0 = stablehlo.select %arg0, %arg1, %arg2 : tensor<256xi1>, tensor<256xi32>
    return %0 : tensor<256xi32>
  }
}
