// tilefuzz repro, format 1
// signature: verifier-error in update-global-to-local-shapes:
// signature: 'stablehlo.while' op expect operands to be compatible with
// signature: condition block arguments but got TYPE, TYPE, TYPE vs
// signature: TYPE, T
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 0.0*2
// arg1: 0.0*2
module attributes {mhlo.num_partitions = 2 : i32, mhlo.num_replicas = 1 : i32} {
  sdy.mesh @mesh = <["x"=1, "y"=2]>
  func.func public @main(%arg0: tensor<1x2xf32>, %arg1: tensor<1x2xf32>) -> (tensor<1x2xf32> {sdy.sharding = #sdy.sharding<@mesh, [{}, {"y"}]>}) {
    %0 = "stablehlo.constant"() {value = dense<0.000000e+00> : tensor<f32>} : () -> tensor<f32>
    %1:3 = "stablehlo.while"(%0, %arg0, %arg1) ({
    ^bb0(%in2: tensor<f32>, %in3: tensor<1x2xf32>, %in4: tensor<1x2xf32>):
      %5 = "stablehlo.constant"() {value = dense<0.000000e+00> : tensor<f32>} : () -> tensor<f32>
      %6 = "stablehlo.compare"(%in2, %5) {comparison_direction = #stablehlo<comparison_direction LT>} : (tensor<f32>, tensor<f32>) -> tensor<i1>
      stablehlo.return %6 : tensor<i1>
    }, {
    ^bb0(%in7: tensor<f32>, %in8: tensor<1x2xf32>, %in9: tensor<1x2xf32>):
      %10 = "stablehlo.constant"() {value = dense<0.000000e+00> : tensor<f32>} : () -> tensor<f32>
      stablehlo.return %10, %in9, %in8 : tensor<f32>, tensor<1x2xf32>, tensor<1x2xf32>
    }) : (tensor<f32>, tensor<1x2xf32>, tensor<1x2xf32>) -> (tensor<f32>, tensor<1x2xf32>, tensor<1x2xf32>)
    return %1#1 : tensor<1x2xf32>
  }
}
