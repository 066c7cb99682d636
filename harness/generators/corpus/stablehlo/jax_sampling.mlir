module @jit_apply attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func public @main(%arg0: tensor<8x32000xf32> {ttcore.argument_type = #ttcore.argument_type<input>}, %arg1: tensor<8x128xi32> {ttcore.argument_type = #ttcore.argument_type<input>}, %arg2: tensor<8x1xf32> {ttcore.argument_type = #ttcore.argument_type<input>}, %arg3: tensor<8x50xf32> {ttcore.argument_type = #ttcore.argument_type<input>}) -> (tensor<8x1xi32>, tensor<8x32000xf32>, tensor<8xi32>) {
    %c = stablehlo.constant dense<0> : tensor<i32>
    %0 = stablehlo.broadcast_in_dim %c, dims = [] : (tensor<i32>) -> tensor<8x32000xi32>
    %1 = stablehlo.iota dim = 0 : tensor<8xi32>
    %2 = stablehlo.broadcast_in_dim %1, dims = [0] : (tensor<8xi32>) -> tensor<8x1xi32>
    %c_0 = stablehlo.constant dense<0> : tensor<i32>
    %3 = stablehlo.broadcast_in_dim %c_0, dims = [] : (tensor<i32>) -> tensor<8x1xi32>
    %4 = stablehlo.compare LT, %2, %3, SIGNED : (tensor<8x1xi32>, tensor<8x1xi32>) -> tensor<8x1xi1>
    %c_1 = stablehlo.constant dense<8> : tensor<i32>
    %5 = stablehlo.broadcast_in_dim %c_1, dims = [] : (tensor<i32>) -> tensor<8x1xi32>
    %6 = stablehlo.add %2, %5 : tensor<8x1xi32>
    %7 = stablehlo.select %4, %6, %2 : tensor<8x1xi1>, tensor<8x1xi32>
    %c_2 = stablehlo.constant dense<0> : tensor<i32>
    %8 = stablehlo.broadcast_in_dim %c_2, dims = [] : (tensor<i32>) -> tensor<8x128xi32>
    %9 = stablehlo.compare LT, %arg1, %8, SIGNED : (tensor<8x128xi32>, tensor<8x128xi32>) -> tensor<8x128xi1>
    %c_3 = stablehlo.constant dense<32000> : tensor<i32>
    %10 = stablehlo.broadcast_in_dim %c_3, dims = [] : (tensor<i32>) -> tensor<8x128xi32>
    %11 = stablehlo.add %arg1, %10 : tensor<8x128xi32>
    %12 = stablehlo.select %9, %11, %arg1 : tensor<8x128xi1>, tensor<8x128xi32>
    %13 = stablehlo.broadcast_in_dim %7, dims = [0, 1] : (tensor<8x1xi32>) -> tensor<8x128xi32>
    %14 = stablehlo.broadcast_in_dim %13, dims = [0, 1] : (tensor<8x128xi32>) -> tensor<8x128x1xi32>
    %15 = stablehlo.broadcast_in_dim %12, dims = [0, 1] : (tensor<8x128xi32>) -> tensor<8x128x1xi32>
    %16 = stablehlo.concatenate %14, %15, dim = 2 : (tensor<8x128x1xi32>, tensor<8x128x1xi32>) -> tensor<8x128x2xi32>
    %c_4 = stablehlo.constant dense<1> : tensor<i32>
    %17 = stablehlo.broadcast_in_dim %c_4, dims = [] : (tensor<i32>) -> tensor<8x128xi32>
    %18 = "stablehlo.scatter"(%0, %16, %17) <{indices_are_sorted = false, scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0, 1], scatter_dims_to_operand_dims = [0, 1], index_vector_dim = 2>, unique_indices = false}> ({
    ^bb0(%arg4: tensor<i32>, %arg5: tensor<i32>):
      %57 = stablehlo.add %arg4, %arg5 : tensor<i32>
      stablehlo.return %57 : tensor<i32>
    }) : (tensor<8x32000xi32>, tensor<8x128x2xi32>, tensor<8x128xi32>) -> tensor<8x32000xi32>
    %c_5 = stablehlo.constant dense<0> : tensor<i32>
    %19 = stablehlo.broadcast_in_dim %c_5, dims = [] : (tensor<i32>) -> tensor<8x32000xi32>
    %20 = stablehlo.compare GT, %18, %19, SIGNED : (tensor<8x32000xi32>, tensor<8x32000xi32>) -> tensor<8x32000xi1>
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %21 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<8x32000xf32>
    %22 = stablehlo.compare GT, %arg0, %21, FLOAT : (tensor<8x32000xf32>, tensor<8x32000xf32>) -> tensor<8x32000xi1>
    %cst_6 = stablehlo.constant dense<1.200000e+00> : tensor<f32>
    %23 = stablehlo.broadcast_in_dim %cst_6, dims = [] : (tensor<f32>) -> tensor<8x32000xf32>
    %24 = stablehlo.divide %arg0, %23 : tensor<8x32000xf32>
    %cst_7 = stablehlo.constant dense<1.200000e+00> : tensor<f32>
    %25 = stablehlo.broadcast_in_dim %cst_7, dims = [] : (tensor<f32>) -> tensor<8x32000xf32>
    %26 = stablehlo.multiply %arg0, %25 : tensor<8x32000xf32>
    %27 = call @_where(%22, %24, %26) : (tensor<8x32000xi1>, tensor<8x32000xf32>, tensor<8x32000xf32>) -> tensor<8x32000xf32>
    %28 = call @_where(%20, %27, %arg0) : (tensor<8x32000xi1>, tensor<8x32000xf32>, tensor<8x32000xf32>) -> tensor<8x32000xf32>
    %29 = stablehlo.broadcast_in_dim %arg2, dims = [0, 1] : (tensor<8x1xf32>) -> tensor<8x32000xf32>
    %30 = stablehlo.divide %28, %29 : tensor<8x32000xf32>
    %values, %indices = chlo.top_k(%30, k = 50) : tensor<8x32000xf32> -> (tensor<8x50xf32>, tensor<8x50xi32>)
    %cst_8 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %31 = stablehlo.reduce(%values init: %cst_8) applies stablehlo.maximum across dimensions = [1] : (tensor<8x50xf32>, tensor<f32>) -> tensor<8xf32>
    %cst_9 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %32 = stablehlo.broadcast_in_dim %cst_9, dims = [] : (tensor<f32>) -> tensor<8xf32>
    %33 = stablehlo.maximum %32, %31 : tensor<8xf32>
    %34 = stablehlo.broadcast_in_dim %33, dims = [0] : (tensor<8xf32>) -> tensor<8x1xf32>
    %35 = stablehlo.broadcast_in_dim %34, dims = [0, 1] : (tensor<8x1xf32>) -> tensor<8x50xf32>
    %36 = stablehlo.subtract %values, %35 : tensor<8x50xf32>
    %37 = stablehlo.exponential %36 : tensor<8x50xf32>
    %cst_10 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %38 = stablehlo.reduce(%37 init: %cst_10) applies stablehlo.add across dimensions = [1] : (tensor<8x50xf32>, tensor<f32>) -> tensor<8xf32>
    %39 = stablehlo.broadcast_in_dim %38, dims = [0] : (tensor<8xf32>) -> tensor<8x1xf32>
    %40 = stablehlo.broadcast_in_dim %39, dims = [0, 1] : (tensor<8x1xf32>) -> tensor<8x50xf32>
    %41 = stablehlo.divide %37, %40 : tensor<8x50xf32>
    %42 = call @cumsum(%41) : (tensor<8x50xf32>) -> tensor<8x50xf32>
    %cst_11 = stablehlo.constant dense<0.899999976> : tensor<f32>
    %43 = stablehlo.broadcast_in_dim %cst_11, dims = [] : (tensor<f32>) -> tensor<8x50xf32>
    %44 = stablehlo.compare LT, %42, %43, FLOAT : (tensor<8x50xf32>, tensor<8x50xf32>) -> tensor<8x50xi1>
    %cst_12 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %45 = call @_where_1(%44, %values, %cst_12) : (tensor<8x50xi1>, tensor<8x50xf32>, tensor<f32>) -> tensor<8x50xf32>
    %46 = stablehlo.log %arg3 : tensor<8x50xf32>
    %47 = stablehlo.negate %46 : tensor<8x50xf32>
    %48 = stablehlo.log %47 : tensor<8x50xf32>
    %49 = stablehlo.subtract %45, %48 : tensor<8x50xf32>
    %50 = call @argmax(%49) : (tensor<8x50xf32>) -> tensor<8xi32>
    %51 = stablehlo.broadcast_in_dim %50, dims = [0] : (tensor<8xi32>) -> tensor<8x1xi32>
    %52 = call @take_along_axis(%indices, %51) : (tensor<8x50xi32>, tensor<8x1xi32>) -> tensor<8x1xi32>
    %53 = stablehlo.negate %30 : tensor<8x32000xf32>
    %54 = call @sort(%53) : (tensor<8x32000xf32>) -> tensor<8x32000xf32>
    %55 = stablehlo.negate %54 : tensor<8x32000xf32>
    %56 = call @argmax_2(%30) : (tensor<8x32000xf32>) -> tensor<8xi32>
    return %52, %55, %56 : tensor<8x1xi32>, tensor<8x32000xf32>, tensor<8xi32>
  }
  func.func private @_where(%arg0: tensor<8x32000xi1>, %arg1: tensor<8x32000xf32>, %arg2: tensor<8x32000xf32>) -> tensor<8x32000xf32> {
    %0 = stablehlo.select %arg0, %arg1, %arg2 : tensor<8x32000xi1>, tensor<8x32000xf32>
    return %0 : tensor<8x32000xf32>
  }
  func.func private @cumsum(%arg0: tensor<8x50xf32>) -> tensor<8x50xf32> {
    %0 = call @cumsum_0(%arg0) : (tensor<8x50xf32>) -> tensor<8x50xf32>
    return %0 : tensor<8x50xf32>
  }
  func.func private @cumsum_0(%arg0: tensor<8x50xf32>) -> tensor<8x50xf32> {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<f32>
    %1 = "stablehlo.reduce_window"(%arg0, %0) <{base_dilations = array<i64: 1, 1>, padding = dense<[[0, 0], [49, 0]]> : tensor<2x2xi64>, window_dilations = array<i64: 1, 1>, window_dimensions = array<i64: 1, 50>, window_strides = array<i64: 1, 1>}> ({
    ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
      %2 = stablehlo.add %arg1, %arg2 : tensor<f32>
      stablehlo.return %2 : tensor<f32>
    }) : (tensor<8x50xf32>, tensor<f32>) -> tensor<8x50xf32>
    return %1 : tensor<8x50xf32>
  }
  func.func private @_where_1(%arg0: tensor<8x50xi1>, %arg1: tensor<8x50xf32>, %arg2: tensor<f32>) -> tensor<8x50xf32> {
    %0 = stablehlo.convert %arg2 : tensor<f32>
    %1 = stablehlo.broadcast_in_dim %0, dims = [] : (tensor<f32>) -> tensor<8x50xf32>
    %2 = stablehlo.select %arg0, %arg1, %1 : tensor<8x50xi1>, tensor<8x50xf32>
    return %2 : tensor<8x50xf32>
  }
  func.func private @argmax(%arg0: tensor<8x50xf32>) -> tensor<8xi32> {
    %0 = stablehlo.iota dim = 1 : tensor<8x50xi32>
    %cst = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %c = stablehlo.constant dense<0> : tensor<i32>
    %1:2 = stablehlo.reduce(%arg0 init: %cst), (%0 init: %c) across dimensions = [1] : (tensor<8x50xf32>, tensor<8x50xi32>, tensor<f32>, tensor<i32>) -> (tensor<8xf32>, tensor<8xi32>)
     reducer(%arg1: tensor<f32>, %arg3: tensor<f32>) (%arg2: tensor<i32>, %arg4: tensor<i32>)  {
      %2 = stablehlo.compare GT, %arg1, %arg3, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
      %3 = stablehlo.compare NE, %arg1, %arg1, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
      %4 = stablehlo.or %2, %3 : tensor<i1>
      %5 = stablehlo.compare EQ, %arg1, %arg3, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
      %6 = stablehlo.compare LT, %arg2, %arg4, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
      %7 = stablehlo.and %5, %6 : tensor<i1>
      %8 = stablehlo.or %4, %7 : tensor<i1>
      %9 = stablehlo.select %4, %arg1, %arg3 : tensor<i1>, tensor<f32>
      %10 = stablehlo.select %8, %arg2, %arg4 : tensor<i1>, tensor<i32>
      stablehlo.return %9, %10 : tensor<f32>, tensor<i32>
    }
    return %1#1 : tensor<8xi32>
  }
  func.func private @take_along_axis(%arg0: tensor<8x50xi32>, %arg1: tensor<8x1xi32>) -> tensor<8x1xi32> {
    %c = stablehlo.constant dense<0> : tensor<i32>
    %0 = stablehlo.broadcast_in_dim %c, dims = [] : (tensor<i32>) -> tensor<8x1xi32>
    %1 = stablehlo.compare LT, %arg1, %0, SIGNED : (tensor<8x1xi32>, tensor<8x1xi32>) -> tensor<8x1xi1>
    %c_0 = stablehlo.constant dense<50> : tensor<i32>
    %2 = stablehlo.broadcast_in_dim %c_0, dims = [] : (tensor<i32>) -> tensor<8x1xi32>
    %3 = stablehlo.add %arg1, %2 : tensor<8x1xi32>
    %4 = stablehlo.select %1, %3, %arg1 : tensor<8x1xi1>, tensor<8x1xi32>
    %5 = stablehlo.reshape %4 : (tensor<8x1xi32>) -> tensor<8x1x1xi32>
    %6 = "stablehlo.gather"(%arg0, %5) <{dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [1], operand_batching_dims = [0], start_indices_batching_dims = [0], start_index_map = [1], index_vector_dim = 2>, indices_are_sorted = false, slice_sizes = array<i64: 1, 1>}> : (tensor<8x50xi32>, tensor<8x1x1xi32>) -> tensor<8x1xi32>
    return %6 : tensor<8x1xi32>
  }
  func.func private @sort(%arg0: tensor<8x32000xf32>) -> tensor<8x32000xf32> {
    %0 = "stablehlo.sort"(%arg0) <{dimension = 1 : i64, is_stable = true}> ({
    ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
      %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
      %1 = stablehlo.compare EQ, %arg1, %cst, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
      %cst_0 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
      %2 = stablehlo.select %1, %cst_0, %arg1 : tensor<i1>, tensor<f32>
      %3 = stablehlo.compare NE, %arg1, %arg1, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
      %cst_1 = stablehlo.constant dense<0x7FC00000> : tensor<f32>
      %4 = stablehlo.select %3, %cst_1, %2 : tensor<i1>, tensor<f32>
      %cst_2 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
      %5 = stablehlo.compare EQ, %arg2, %cst_2, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
      %cst_3 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
      %6 = stablehlo.select %5, %cst_3, %arg2 : tensor<i1>, tensor<f32>
      %7 = stablehlo.compare NE, %arg2, %arg2, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
      %cst_4 = stablehlo.constant dense<0x7FC00000> : tensor<f32>
      %8 = stablehlo.select %7, %cst_4, %6 : tensor<i1>, tensor<f32>
      %9 = stablehlo.compare LT, %4, %8, TOTALORDER : (tensor<f32>, tensor<f32>) -> tensor<i1>
      stablehlo.return %9 : tensor<i1>
    }) : (tensor<8x32000xf32>) -> tensor<8x32000xf32>
    return %0 : tensor<8x32000xf32>
  }
  func.func private @argmax_2(%arg0: tensor<8x32000xf32>) -> tensor<8xi32> {
    %0 = stablehlo.iota dim = 1 : tensor<8x32000xi32>
    %cst = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %c = stablehlo.constant dense<0> : tensor<i32>
    %1:2 = stablehlo.reduce(%arg0 init: %cst), (%0 init: %c) across dimensions = [1] : (tensor<8x32000xf32>, tensor<8x32000xi32>, tensor<f32>, tensor<i32>) -> (tensor<8xf32>, tensor<8xi32>)
     reducer(%arg1: tensor<f32>, %arg3: tensor<f32>) (%arg2: tensor<i32>, %arg4: tensor<i32>)  {
      %2 = stablehlo.compare GT, %arg1, %arg3, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
      %3 = stablehlo.compare NE, %arg1, %arg1, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
      %4 = stablehlo.or %2, %3 : tensor<i1>
      %5 = stablehlo.compare EQ, %arg1, %arg3, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
      %6 = stablehlo.compare LT, %arg2, %arg4, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
      %7 = stablehlo.and %5, %6 : tensor<i1>
      %8 = stablehlo.or %4, %7 : tensor<i1>
      %9 = stablehlo.select %4, %arg1, %arg3 : tensor<i1>, tensor<f32>
      %10 = stablehlo.select %8, %arg2, %arg4 : tensor<i1>, tensor<i32>
      stablehlo.return %9, %10 : tensor<f32>, tensor<i32>
    }
    return %1#1 : tensor<8xi32>
  }
}
