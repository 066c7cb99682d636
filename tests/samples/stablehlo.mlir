// One use of each pretty syntax.
!image = tensor<1x6x6x4xf32>
module @samples attributes {mhlo.num_partitions = 1 : i32} {
  func.func public @movement(%x: tensor<4x6xf32> {mhlo.layout_mode = "default"}, %i: tensor<i32>) -> (tensor<4x6xf32> {jax.result_info = "result"}) {
    %zero = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %0 = stablehlo.slice %x [0:4:2, 1:6] : (tensor<4x6xf32>) -> tensor<2x5xf32>
    %1 = stablehlo.pad %0, %zero, low = [1, -1], high = [0, 0], interior = [1, 0] : (tensor<2x5xf32>, tensor<f32>) -> tensor<4x4xf32>
    %2 = stablehlo.transpose %1, dims = [1, 0] : (tensor<4x4xf32>) -> tensor<4x4xf32>
    %3 = stablehlo.reverse %2, dims = [0] : tensor<4x4xf32>
    %4 = stablehlo.iota dim = 1 : tensor<4x2xf32>
    %5 = stablehlo.concatenate %3, %4, dim = 1 : (tensor<4x4xf32>, tensor<4x2xf32>) -> tensor<4x6xf32>
    %6 = stablehlo.dynamic_slice %5, %i, %i, sizes = [2, 3] : (tensor<4x6xf32>, tensor<i32>, tensor<i32>) -> tensor<2x3xf32>
    %7 = stablehlo.reshape %6 : (tensor<2x3xf32>) -> tensor<6xf32>
    %8 = stablehlo.broadcast_in_dim %7, dims = [1] : (tensor<6xf32>) -> tensor<2x6xf32>
    %9 = stablehlo.dynamic_update_slice %5, %8, %i, %i : (tensor<4x6xf32>, tensor<2x6xf32>, tensor<i32>, tensor<i32>) -> tensor<4x6xf32>
    return %9 : tensor<4x6xf32>
  }
  func.func public @elementwise(%x: tensor<8xf32>, %y: tensor<8xf32>) -> (tensor<8xbf16>, tensor<2xi32>) {
    %0 = stablehlo.compare  LT, %x, %y,  FLOAT : (tensor<8xf32>, tensor<8xf32>) -> tensor<8xi1>
    %1 = stablehlo.select %0, %x, %y : tensor<8xi1>, tensor<8xf32>
    %2 = chlo.erf %1 : tensor<8xf32> -> tensor<8xf32>
    %3 = stablehlo.reduce_precision %2, format = e5m10 : tensor<8xf32>
    %4:2 = stablehlo.optimization_barrier %3, %y : tensor<8xf32>, tensor<8xf32>
    %5 = call @twice(%4#0) : (tensor<8xf32>) -> tensor<8xf32>
    %6 = stablehlo.composite "samples.twice" %5 {composite_attributes = {axes = dense<0> : tensor<1xi64>, gain = 2.000000e+00 : f32}, decomposition = @twice} : (tensor<8xf32>) -> tensor<8xf32>
    %7 = stablehlo.convert %6 : (tensor<8xf32>) -> tensor<8xbf16>
    %values, %indices = chlo.top_k(%4#1, k = 2) : tensor<8xf32> -> (tensor<2xf32>, tensor<2xi32>)
    return %7, %indices : tensor<8xbf16>, tensor<2xi32>
  }
  func.func private @twice(%x: tensor<8xf32>) -> tensor<8xf32> {
    %0 = stablehlo.add %x, %x : tensor<8xf32>
    return %0 : tensor<8xf32>
  }
  func.func public @products(%x: !image, %w: tensor<3x3x2x4xf32>) -> tensor<1x3x3xf32> {
    %0 = stablehlo.convolution(%x, %w) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f], window = {stride = [2, 1], pad = [[1, 1], [0, 0]]} {batch_group_count = 1 : i64, feature_group_count = 2 : i64} : (!image, tensor<3x3x2x4xf32>) -> tensor<1x3x4x4xf32>
    %1 = stablehlo.dot_general %0, %0, batching_dims = [0] x [0], contracting_dims = [2, 3] x [2, 3], precision = [DEFAULT, HIGHEST] : (tensor<1x3x4x4xf32>, tensor<1x3x4x4xf32>) -> tensor<1x3x3xf32>
    return %1 : tensor<1x3x3xf32>
  }
  func.func public @regions(%x: tensor<4x6xf32>, %at: tensor<2x1xi32>, %which: tensor<i32>) -> (tensor<4xf32>, tensor<4xi32>, tensor<2x3xf32>) {
    %low = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %first = stablehlo.constant dense<0> : tensor<i32>
    %half = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %0 = "stablehlo.gather"(%x, %at) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1, 6>}> : (tensor<4x6xf32>, tensor<2x1xi32>) -> tensor<2x6xf32>
    %1 = "stablehlo.scatter"(%x, %at, %0) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
    ^bb0(%old: tensor<f32>, %new: tensor<f32>):
      %scaled = stablehlo.multiply %new, %half : tensor<f32>
      %sum = stablehlo.add %old, %scaled : tensor<f32>
      stablehlo.return %sum : tensor<f32>
    }) : (tensor<4x6xf32>, tensor<2x1xi32>, tensor<2x6xf32>) -> tensor<4x6xf32>
    %2 = "stablehlo.case"(%which) ({
      stablehlo.return %x : tensor<4x6xf32>
    }, {
      %negated = stablehlo.negate %1 : tensor<4x6xf32>
      stablehlo.return %negated : tensor<4x6xf32>
    }) : (tensor<i32>) -> tensor<4x6xf32>
    %3 = stablehlo.reduce(%2 init: %low) applies stablehlo.maximum across dimensions = [1] : (tensor<4x6xf32>, tensor<f32>) -> tensor<4xf32>
    %4 = stablehlo.iota dim = 1 : tensor<4x6xi32>
    %5:2 = stablehlo.reduce(%x init: %low), (%4 init: %first) across dimensions = [1] : (tensor<4x6xf32>, tensor<4x6xi32>, tensor<f32>, tensor<i32>) -> (tensor<4xf32>, tensor<4xi32>)
     reducer(%a: tensor<f32>, %b: tensor<f32>) (%m: tensor<i32>, %n: tensor<i32>)  {
      %ahead = stablehlo.compare  GE, %a, %b : (tensor<f32>, tensor<f32>) -> tensor<i1>
      %value = stablehlo.select %ahead, %a, %b : tensor<i1>, tensor<f32>
      %index = stablehlo.select %ahead, %m, %n : tensor<i1>, tensor<i32>
      stablehlo.return %value, %index : tensor<f32>, tensor<i32>
    }
    %6 = "stablehlo.reduce_window"(%x, %low) <{window_dimensions = array<i64: 2, 2>, window_strides = array<i64: 2, 2>}> ({
    ^bb0(%a: tensor<f32>, %b: tensor<f32>):
      %larger = stablehlo.maximum %a, %b : tensor<f32>
      stablehlo.return %larger : tensor<f32>
    }) : (tensor<4x6xf32>, tensor<f32>) -> tensor<2x3xf32>
    return %3, %5#1, %6 : tensor<4xf32>, tensor<4xi32>, tensor<2x3xf32>
  }
}
