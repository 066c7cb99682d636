// tilefuzz repro, format 1
// signature: wrong-values in ttir-fusing/typecast-of-integers
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: -1.125*32
// arg1: 0.0*32
// arg2: 1.0*32
module {
  func.func public @main(%arg0: tensor<1x1x1x32xf32>, %arg1: tensor<1x1x1x32xf32>, %arg2: tensor<1x1x1x32xf32>) -> tensor<1x1x1x32xf32> {
    %0 = "stablehlo.convert"(%arg0) : (tensor<1x1x1x32xf32>) -> tensor<1x1x1x32xi32>
    %1 = "stablehlo.convert"(%0) : (tensor<1x1x1x32xi32>) -> tensor<1x1x1x32xf32>
    %2 = "stablehlo.slice"(%arg0) {limit_indices = array<i64: 1, 1, 1, 32>, start_indices = array<i64: 0, 0, 0, 16>, strides = array<i64: 1, 1, 1, 1>} : (tensor<1x1x1x32xf32>) -> tensor<1x1x1x16xf32>
    %3 = "stablehlo.negate"(%2) : (tensor<1x1x1x16xf32>) -> tensor<1x1x1x16xf32>
    %4 = "stablehlo.slice"(%arg0) {limit_indices = array<i64: 1, 1, 1, 16>, start_indices = array<i64: 0, 0, 0, 0>, strides = array<i64: 1, 1, 1, 1>} : (tensor<1x1x1x32xf32>) -> tensor<1x1x1x16xf32>
    %5 = "stablehlo.concatenate"(%3, %4) {dimension = 3 : i64} : (tensor<1x1x1x16xf32>, tensor<1x1x1x16xf32>) -> tensor<1x1x1x32xf32>
    %6 = "stablehlo.multiply"(%5, %arg1) : (tensor<1x1x1x32xf32>, tensor<1x1x1x32xf32>) -> tensor<1x1x1x32xf32>
    %7 = "stablehlo.multiply"(%arg2, %1) : (tensor<1x1x1x32xf32>, tensor<1x1x1x32xf32>) -> tensor<1x1x1x32xf32>
    %8 = "stablehlo.add"(%6, %7) : (tensor<1x1x1x32xf32>, tensor<1x1x1x32xf32>) -> tensor<1x1x1x32xf32>
    return %8 : tensor<1x1x1x32xf32>
  }
}
