// A trigger for each fault in communication between chips, under the commit of tt-mlir that fixed its bug.
module {
  sdy.mesh @mesh = <["x"=1, "y"=2]>

  // b7d75d9d4e
  func.func @all_reduce_of_vector_not_reshaped(%x: tensor<4x3xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"y"}, {}]>}) -> tensor<3xf32> {
    %0 = "ttir.sum"(%x) <{dim_arg = [0 : i32], keep_dim = false}> : (tensor<4x3xf32>) -> tensor<3xf32>
    return %0 : tensor<3xf32>
  }

  // 6a7a99b966
  func.func @distributed_rms_norm_input_spilled(%x: tensor<1x1x32x64xbf16> {sdy.sharding = #sdy.sharding<@mesh, [{}, {}, {}, {"y"}]>}, %weight: tensor<64xbf16>) -> tensor<1x1x32x64xbf16> {
    %0 = "ttir.rms_norm"(%x, %weight) <{epsilon = 9.99999974E-6 : f32, normalized_shape = array<i64: 64>, operandSegmentSizes = array<i32: 1, 1, 0>}> : (tensor<1x1x32x64xbf16>, tensor<64xbf16>) -> tensor<1x1x32x64xbf16>
    return %0 : tensor<1x1x32x64xbf16>
  }

  // a655e64e53
  func.func @all_gather_of_vector_not_reshaped(%x: tensor<4xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"y"}]>}) -> tensor<4xf32> {
    %0 = stablehlo.reverse %x, dims = [0] : tensor<4xf32>
    return %0 : tensor<4xf32>
  }

  // 81c2d6a159
  func.func @all_reduce_scatters_uneven_tiles(%x: tensor<2x3x66xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"y"}, {}, {}]>}) -> tensor<3x66xf32> {
    %0 = "ttir.sum"(%x) <{dim_arg = [0 : i32], keep_dim = false}> : (tensor<2x3x66xf32>) -> tensor<3x66xf32>
    return %0 : tensor<3x66xf32>
  }

  // 3ad5f17622
  func.func @reduce_scatter_sums_in_bf16(%x: tensor<2x3x8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"y"}, {}, {}]>}) -> tensor<3x8xf32> {
    %0 = "ttir.sum"(%x) <{dim_arg = [0 : i32], keep_dim = false}> : (tensor<2x3x8xf32>) -> tensor<3x8xf32>
    return %0 : tensor<3x8xf32>
  }
}
