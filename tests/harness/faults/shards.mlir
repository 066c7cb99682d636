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

  // 7f21db727b
  func.func @sharded_argmax_keeps_dead_all_reduce(%x: tensor<2x6xf32> {sdy.sharding = #sdy.sharding<@mesh, [{}, {"y"}]>}) -> tensor<2xi32> {
    %size = stablehlo.abs %x : tensor<2x6xf32>
    %at = stablehlo.iota dim = 1 : tensor<2x6xi32>
    %least = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %first = stablehlo.constant dense<0> : tensor<i32>
    %0:2 = "stablehlo.reduce"(%size, %at, %least, %first) ({
    ^bb0(%a: tensor<f32>, %i: tensor<i32>, %b: tensor<f32>, %j: tensor<i32>):
      %ge = stablehlo.compare GE, %a, %b : (tensor<f32>, tensor<f32>) -> tensor<i1>
      %eq = stablehlo.compare EQ, %a, %b : (tensor<f32>, tensor<f32>) -> tensor<i1>
      %value = stablehlo.select %ge, %a, %b : tensor<i1>, tensor<f32>
      %lower = stablehlo.minimum %i, %j : tensor<i32>
      %winner = stablehlo.select %ge, %i, %j : tensor<i1>, tensor<i32>
      %index = stablehlo.select %eq, %lower, %winner : tensor<i1>, tensor<i32>
      stablehlo.return %value, %index : tensor<f32>, tensor<i32>
    }) {dimensions = array<i64: 1>} : (tensor<2x6xf32>, tensor<2x6xi32>, tensor<f32>, tensor<i32>) -> (tensor<2xf32>, tensor<2xi32>)
    return %0#1 : tensor<2xi32>
  }

  // bd3a84d7ac
  func.func @batch_statistics_lack_sharding_rule(%x: tensor<3x4xf32> {sdy.sharding = #sdy.sharding<@mesh, [{}, {"y"}]>}, %scale: tensor<4xf32>, %offset: tensor<4xf32>) -> tensor<3x4xf32> {
    %0:3 = "stablehlo.batch_norm_training"(%x, %scale, %offset) <{epsilon = 1.0e-3 : f32, feature_index = 1 : i64}> : (tensor<3x4xf32>, tensor<4xf32>, tensor<4xf32>) -> (tensor<3x4xf32>, tensor<4xf32>, tensor<4xf32>)
    return %0#0 : tensor<3x4xf32>
  }

  // 315939b96d
  func.func public @sharded_composite_reorders_results(%x: tensor<4x8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"y"}, {}]>}) -> (tensor<4x2xf32>, tensor<4x2xi32>) {
    %0:2 = "stablehlo.composite"(%x) {composite_attributes = {k = 2 : i64}, decomposition = @indices_first, name = "tenstorrent.topk", version = 0 : i32} : (tensor<4x8xf32>) -> (tensor<4x2xf32>, tensor<4x2xi32>)
    return %0#0, %0#1 : tensor<4x2xf32>, tensor<4x2xi32>
  }
  func.func private @indices_first(%x: tensor<4x8xf32>) -> (tensor<4x2xf32>, tensor<4x2xi32>) {
    %at = stablehlo.iota dim = 1 : tensor<4x8xi32>
    %0:2 = "stablehlo.sort"(%x, %at) <{dimension = 1 : i64}> ({
    ^bb0(%a: tensor<f32>, %b: tensor<f32>, %i: tensor<i32>, %j: tensor<i32>):
      %gt = stablehlo.compare GT, %a, %b : (tensor<f32>, tensor<f32>) -> tensor<i1>
      stablehlo.return %gt : tensor<i1>
    }) : (tensor<4x8xf32>, tensor<4x8xi32>) -> (tensor<4x8xf32>, tensor<4x8xi32>)
    %indices = stablehlo.slice %0#1 [0:4, 0:2] : (tensor<4x8xi32>) -> tensor<4x2xi32>
    %values = stablehlo.slice %0#0 [0:4, 0:2] : (tensor<4x8xf32>) -> tensor<4x2xf32>
    return %values, %indices : tensor<4x2xf32>, tensor<4x2xi32>
  }

  // 0e10e87b40
  func.func public @sharded_composite_reorders_operands(%x: tensor<4x8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"y"}, {}]>}, %weight: tensor<8xf32>) -> tensor<4x8xf32> {
    %0 = stablehlo.negate %x : tensor<4x8xf32>
    %1 = "stablehlo.composite"(%0, %weight) {composite_attributes = {epsilon = 0.5 : f32, normalized_shape = dense<8> : tensor<1xi64>}, decomposition = @norm, name = "tenstorrent.rms_norm", version = 0 : i32} : (tensor<4x8xf32>, tensor<8xf32>) -> tensor<4x8xf32>
    return %1 : tensor<4x8xf32>
  }
  func.func private @norm(%x: tensor<4x8xf32>, %weight: tensor<8xf32>) -> tensor<4x8xf32> {
    %0 = "ttir.rms_norm"(%x, %weight) <{epsilon = 0.5 : f32, normalized_shape = array<i64: 8>, operandSegmentSizes = array<i32: 1, 1, 0>}> : (tensor<4x8xf32>, tensor<8xf32>) -> tensor<4x8xf32>
    return %0 : tensor<4x8xf32>
  }
}
