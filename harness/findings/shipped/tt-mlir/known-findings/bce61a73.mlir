// tilefuzz repro, format 1
// signature: wrong-values in
// signature: legalize-stablehlo-composite-to-ttir..inline [stablehlo
// signature: add+dot_general+sharding_constraint]
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 1.0*6
// arg1: 0.0*2
module attributes {mhlo.num_partitions = 4 : i32, mhlo.num_replicas = 1 : i32} {
  sdy.mesh @mesh = <["x"=2, "y"=2]>
  func.func public @main(%arg0: tensor<6x1xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}, {}]>}, %arg1: tensor<2x1xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"y"}, {}]>}) -> tensor<2x1xf32> {
    %0 = "stablehlo.constant"() {value = dense<[-4.007455e-01, 1.71344781e+00, 6.76226854e-01, 4.21167672e-01, 5.809873e-01, 2.80639768e-01, -6.830760e-01, -5.88497162e-01, -1.87682156e-02, 2.772721e-01, 1.42317712e+00, -6.15651250e-01]> : tensor<12xf32>} : () -> tensor<12xf32>
    %1 = "stablehlo.reshape"(%0) : (tensor<12xf32>) -> tensor<2x6xf32>
    %2 = "stablehlo.dot_general"(%1, %arg0) {dot_dimension_numbers = #stablehlo.dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [0]>} : (tensor<2x6xf32>, tensor<6x1xf32>) -> tensor<2x1xf32>
    %3 = "stablehlo.add"(%2, %arg1) : (tensor<2x1xf32>, tensor<2x1xf32>) -> tensor<2x1xf32>
    return %3 : tensor<2x1xf32>
  }
}
