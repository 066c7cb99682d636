// tilefuzz repro, format 1
// signature: device-rejects in ttir-to-ttir-decomposition: mixed-inputs
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 0.0*4
module attributes {mhlo.num_partitions = 2 : i32, mhlo.num_replicas = 1 : i32} {
  sdy.mesh @mesh = <["x"=1, "y"=2]>
  func.func public @main(%arg0: tensor<2x2xf32> {sdy.sharding = #sdy.sharding<@mesh, [{}, {"y"}]>}) -> tensor<2x1xf32> {
    %0:2 = "stablehlo.composite"(%arg0) {composite_attributes = {dim = -1 : i64, k = 1 : i64, largest = true, sorted = true}, decomposition = @decomposition0, name = "tenstorrent.topk", version = 0 : i32} : (tensor<2x2xf32>) -> (tensor<2x1xf32>, tensor<2x1xf32>)
    return %0#1 : tensor<2x1xf32>
  }
  func.func private @decomposition0(%arg0: tensor<2x2xf32>) -> (tensor<2x1xf32>, tensor<2x1xf32>) {
    %0 = "stablehlo.iota"() {iota_dimension = 1 : i64} : () -> tensor<2x2xf32>
    %1:2 = "stablehlo.sort"(%arg0, %0) ({
    ^bb0(%in2: tensor<f32>, %in3: tensor<f32>, %in4: tensor<f32>, %in5: tensor<f32>):
      %6 = "stablehlo.compare"(%in2, %in3) {comparison_direction = #stablehlo<comparison_direction GT>} : (tensor<f32>, tensor<f32>) -> tensor<i1>
      stablehlo.return %6 : tensor<i1>
    }) {dimension = 1 : i64, is_stable = true} : (tensor<2x2xf32>, tensor<2x2xf32>) -> (tensor<2x2xf32>, tensor<2x2xf32>)
    %7 = "stablehlo.slice"(%1#0) {limit_indices = array<i64: 2, 1>, start_indices = array<i64: 0, 0>, strides = array<i64: 1, 1>} : (tensor<2x2xf32>) -> tensor<2x1xf32>
    %8 = "stablehlo.slice"(%1#1) {limit_indices = array<i64: 2, 1>, start_indices = array<i64: 0, 0>, strides = array<i64: 1, 1>} : (tensor<2x2xf32>) -> tensor<2x1xf32>
    return %7, %8 : tensor<2x1xf32>, tensor<2x1xf32>
  }
}
