// tilefuzz repro, format 1
// signature: wrong-values in stablehlo-import..spmd-partitioning
// signature: [stablehlo manual_computation*+reduce_window-variadic]
// target: xla
// build: jaxlib 0.10.2
// options: profile=ttnn-0.81
// arg0: 0.0*768
// arg1: 0.0*416 6.0*32 7.0*64 8.0*64 9.0*64 10.0*64 11.0*64
module attributes {mhlo.num_partitions = 4 : i32, mhlo.num_replicas = 1 : i32} {
  sdy.mesh @mesh = <["x"=2, "y"=2]>
  func.func public @main(%arg0: tensor<1x6x2x64xf32>, %arg1: tensor<1x6x2x64xf32>) -> (tensor<1x6x3x64xf32>, tensor<1x6x3x64xf32>) {
    %0 = "stablehlo.constant"() {value = dense<0xFF800000> : tensor<f32>} : () -> tensor<f32>
    %1 = "stablehlo.constant"() {value = dense<2.14748365e+09> : tensor<f32>} : () -> tensor<f32>
    %2:2 = "stablehlo.reduce_window"(%arg0, %arg1, %0, %1) ({
    ^bb0(%in3: tensor<f32>, %in4: tensor<f32>, %in5: tensor<f32>, %in6: tensor<f32>):
      %7 = "stablehlo.compare"(%in3, %in5) {comparison_direction = #stablehlo<comparison_direction EQ>} : (tensor<f32>, tensor<f32>) -> tensor<i1>
      %8 = "stablehlo.compare"(%in4, %in6) {comparison_direction = #stablehlo<comparison_direction LT>} : (tensor<f32>, tensor<f32>) -> tensor<i1>
      %9 = "stablehlo.and"(%7, %8) : (tensor<i1>, tensor<i1>) -> tensor<i1>
      %10 = "stablehlo.compare"(%in3, %in5) {comparison_direction = #stablehlo<comparison_direction GT>} : (tensor<f32>, tensor<f32>) -> tensor<i1>
      %11 = "stablehlo.or"(%10, %9) : (tensor<i1>, tensor<i1>) -> tensor<i1>
      %12 = "stablehlo.select"(%11, %in3, %in5) : (tensor<i1>, tensor<f32>, tensor<f32>) -> tensor<f32>
      %13 = "stablehlo.select"(%11, %in4, %in6) : (tensor<i1>, tensor<f32>, tensor<f32>) -> tensor<f32>
      stablehlo.return %12, %13 : tensor<f32>, tensor<f32>
    }) {base_dilations = array<i64: 1, 1, 1, 1>, padding = dense<[[0, 0], [2, 2], [1, 1], [0, 0]]> : tensor<4x2xi64>, window_dilations = array<i64: 1, 1, 1, 1>, window_dimensions = array<i64: 1, 5, 2, 1>, window_strides = array<i64: 1, 1, 1, 1>} : (tensor<1x6x2x64xf32>, tensor<1x6x2x64xf32>, tensor<f32>, tensor<f32>) -> (tensor<1x6x3x64xf32>, tensor<1x6x3x64xf32>)
    %14 = "sdy.manual_computation"(%2#0) ({
    ^bb0(%in15: tensor<1x3x3x32xf32>):
      %16 = "stablehlo.collective_permute"(%in15) {channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, source_target_pairs = dense<[[0, 1], [2, 3]]> : tensor<2x2xi64>} : (tensor<1x3x3x32xf32>) -> tensor<1x3x3x32xf32>
      sdy.return %16 : tensor<1x3x3x32xf32>
    }) {in_shardings = #sdy.sharding_per_value<[<@mesh, [{}, {"x"}, {}, {"y"}]>]>, manual_axes = #sdy<manual_axes{"x", "y"}>, out_shardings = #sdy.sharding_per_value<[<@mesh, [{}, {"x"}, {}, {"y"}]>]>} : (tensor<1x6x3x64xf32>) -> tensor<1x6x3x64xf32>
    %17 = "sdy.manual_computation"(%2#1) ({
    ^bb0(%in18: tensor<1x3x3x32xf32>):
      %19 = "stablehlo.collective_permute"(%in18) {channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, source_target_pairs = dense<[[2, 3], [3, 1], [1, 0]]> : tensor<3x2xi64>} : (tensor<1x3x3x32xf32>) -> tensor<1x3x3x32xf32>
      sdy.return %19 : tensor<1x3x3x32xf32>
    }) {in_shardings = #sdy.sharding_per_value<[<@mesh, [{}, {"y"}, {}, {"x"}]>]>, manual_axes = #sdy<manual_axes{"x", "y"}>, out_shardings = #sdy.sharding_per_value<[<@mesh, [{}, {"y"}, {}, {"x"}]>]>} : (tensor<1x6x3x64xf32>) -> tensor<1x6x3x64xf32>
    return %14, %17 : tensor<1x6x3x64xf32>, tensor<1x6x3x64xf32>
  }
}
