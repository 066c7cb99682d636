module {
  sdy.mesh @mesh = <["x"=2, "y"=2]>
  func.func @slice_of_cut_axis_divides_bounds(%x: tensor<8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"y"}]>}) -> tensor<4xf32> {
    %0 = stablehlo.slice %x [0:4] : (tensor<8xf32>) -> tensor<4xf32>
    return %0 : tensor<4xf32>
  }
  func.func @sharded_slice_keeps_global_start(%x: tensor<8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"y"}]>}) -> tensor<6xf32> {
    %0 = stablehlo.slice %x [2:8] : (tensor<8xf32>) -> tensor<6xf32>
    return %0 : tensor<6xf32>
  }
  func.func @sharded_reshape_keeps_global_result(%x: tensor<12xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"y"}]>}) -> tensor<3x4xf32> {
    %0 = stablehlo.reshape %x : (tensor<12xf32>) -> tensor<3x4xf32>
    return %0 : tensor<3x4xf32>
  }
  func.func @lookup_sums_over_sharded_rows(%at: tensor<5xi32>, %table: tensor<6x3xbf16> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}, {}]>}) -> tensor<5x3xbf16> {
    %0 = "ttir.embedding"(%at, %table) : (tensor<5xi32>, tensor<6x3xbf16>) -> tensor<5x3xbf16>
    return %0 : tensor<5x3xbf16>
  }
  func.func @permute_keeps_values_of_open_loop(%x: tensor<8xf32>) -> tensor<8xf32> {
    %0 = sdy.manual_computation(%x) in_shardings=[<@mesh, [{"y"}]>] out_shardings=[<@mesh, [{"y"}]>] manual_axes={"x", "y"} (%shard: tensor<4xf32>) {
      %1 = "stablehlo.collective_permute"(%shard) {channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, source_target_pairs = dense<[[0, 1], [2, 3]]> : tensor<2x2xi64>} : (tensor<4xf32>) -> tensor<4xf32>
      sdy.return %1 : tensor<4xf32>
    } : (tensor<8xf32>) -> tensor<8xf32>
    return %0 : tensor<8xf32>
  }
  func.func @send_across_row_and_column(%x: tensor<8xf32>) -> tensor<8xf32> {
    %0 = sdy.manual_computation(%x) in_shardings=[<@mesh, [{"x", "y"}]>] out_shardings=[<@mesh, [{"x", "y"}]>] manual_axes={"x", "y"} (%shard: tensor<2xf32>) {
      %1 = "stablehlo.collective_permute"(%shard) {channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, source_target_pairs = dense<[[0, 1], [1, 2], [2, 3], [3, 0]]> : tensor<4x2xi64>} : (tensor<2xf32>) -> tensor<2xf32>
      sdy.return %1 : tensor<2xf32>
    } : (tensor<8xf32>) -> tensor<8xf32>
    return %0 : tensor<8xf32>
  }
}
