// A trigger for each fault on shards, under the commit of tt-mlir that fixed its bug.
module {
  sdy.mesh @mesh = <["x"=1, "y"=2]>

  // 2dc6ba8f93
  func.func @sharded_topk_keeps_global_batch(%x: tensor<4x3x8xbf16> {sdy.sharding = #sdy.sharding<@mesh, [{"y"}, {}, {}]>}) -> tensor<4x3x2xbf16> {
    %values, %indices = "ttir.topk"(%x) <{k = 2 : i32, dim = -1 : i32, largest = true, sorted = true}> : (tensor<4x3x8xbf16>) -> (tensor<4x3x2xbf16>, tensor<4x3x2xi32>)
    return %values : tensor<4x3x2xbf16>
  }

  // 758bdc56d3
  func.func @row_major_propagation_stops_at_all_gather(%x: tensor<4x3xi32> {sdy.sharding = #sdy.sharding<@mesh, [{"y"}, {}]>}) -> tensor<4x3xi32> {
    %0 = stablehlo.reverse %x, dims = [0] : tensor<4x3xi32>
    return %0 : tensor<4x3xi32>
  }

  // 21475e6f69
  func.func @sharded_iota_restarts_on_each_chip() -> (tensor<8x3xi32> {sdy.sharding = #sdy.sharding<@mesh, [{"y"}, {}]>}) {
    %0 = stablehlo.iota dim = 0 : tensor<8x3xi32>
    return %0 : tensor<8x3xi32>
  }

  // 5f8c9b10d2
  func.func @optimizer_leaves_mesh_partition_tiled(%x: tensor<64xf32>) -> tensor<64xf32> {
    %0 = stablehlo.reverse %x, dims = [0] : tensor<64xf32>
    %1 = sdy.sharding_constraint %0 <@mesh, [{"y"}]> : tensor<64xf32>
    return %1 : tensor<64xf32>
  }
}
