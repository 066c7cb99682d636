// tilefuzz repro, format 1
// signature: compiler-crash in ttnn-greedy-memory-layout-propagation:
// signature: Floating point exception: TT_FATAL: Shard height N must
// signature: match physical height N for width sharded (assert.hpp:N)
// signature: [stablehlo crop interior_padding rank>4]
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81 optimization_level=1
// arg0: 0.0
// arg1: 0.0*4
module {
  func.func public @main(%arg0: tensor<f32>, %arg1: tensor<2x2x1x1x1xf32>) -> tensor<5x2x2x1x1xf32> {
    %0 = "stablehlo.pad"(%arg1, %arg0) {edge_padding_high = array<i64: -1, 0, 2, 0, 0>, edge_padding_low = array<i64: 2, 0, -1, 0, 0>, interior_padding = array<i64: 2, 0, 2, 0, 0>} : (tensor<2x2x1x1x1xf32>, tensor<f32>) -> tensor<5x2x2x1x1xf32>
    return %0 : tensor<5x2x2x1x1xf32>
  }
}
