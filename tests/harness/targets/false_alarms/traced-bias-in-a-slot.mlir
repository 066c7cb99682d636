// tilefuzz repro, format 1
// signature: verifier-error in ttnn-trace-hoist-transform:
// signature: 'ttnn.linear': an operand is used after it was overwritten
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81 flag.enable_trace=true
// arg0: 0.0*2
// arg1: 0.0*2
// arg2: 0.0*4
module attributes {mhlo.num_partitions = 2 : i32, mhlo.num_replicas = 1 : i32} {
  sdy.mesh @mesh = <["x"=1, "y"=2]>
  func.func public @main(%arg0: tensor<1x1x2xf32>, %arg1: tensor<1x1x2xf32>, %arg2: tensor<1x2x2xf32>) -> (tensor<1x1x2xf32> {sdy.sharding = #sdy.sharding<@mesh, [{}, {}, {}]>}) {
    %0 = "stablehlo.dot_general"(%arg0, %arg2) {dot_dimension_numbers = #stablehlo.dot<lhs_batching_dimensions = [0], rhs_batching_dimensions = [0], lhs_contracting_dimensions = [2], rhs_contracting_dimensions = [1]>} : (tensor<1x1x2xf32>, tensor<1x2x2xf32>) -> tensor<1x1x2xf32>
    %1 = "stablehlo.add"(%arg1, %0) : (tensor<1x1x2xf32>, tensor<1x1x2xf32>) -> tensor<1x1x2xf32>
    return %1 : tensor<1x1x2xf32>
  }
}
