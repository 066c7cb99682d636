// tilefuzz repro, format 1
// signature: wrong-values in ttir-fusing [stablehlo
// signature: add+concatenate+convert*+multiply*+slice*+subtract i32]
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 1.0*32
// arg1: 0.0*16
// arg2: 0.9375*16
module {
  func.func public @main(%arg0: tensor<1x1x1x32xf32>, %arg1: tensor<1x1x1x16xf32>, %arg2: tensor<1x1x1x16xf32>) -> tensor<1x1x1x32xf32> {
    %0 = "stablehlo.convert"(%arg2) : (tensor<1x1x1x16xf32>) -> tensor<1x1x1x16xi32>
    %1 = "stablehlo.convert"(%0) : (tensor<1x1x1x16xi32>) -> tensor<1x1x1x16xf32>
    %2 = "stablehlo.slice"(%arg0) {limit_indices = array<i64: 1, 1, 1, 32>, start_indices = array<i64: 0, 0, 0, 16>, strides = array<i64: 1, 1, 1, 1>} : (tensor<1x1x1x32xf32>) -> tensor<1x1x1x16xf32>
    %3 = "stablehlo.multiply"(%2, %1) : (tensor<1x1x1x16xf32>, tensor<1x1x1x16xf32>) -> tensor<1x1x1x16xf32>
    %4 = "stablehlo.multiply"(%2, %arg1) : (tensor<1x1x1x16xf32>, tensor<1x1x1x16xf32>) -> tensor<1x1x1x16xf32>
    %5 = "stablehlo.slice"(%arg0) {limit_indices = array<i64: 1, 1, 1, 16>, start_indices = array<i64: 0, 0, 0, 0>, strides = array<i64: 1, 1, 1, 1>} : (tensor<1x1x1x32xf32>) -> tensor<1x1x1x16xf32>
    %6 = "stablehlo.multiply"(%arg1, %5) : (tensor<1x1x1x16xf32>, tensor<1x1x1x16xf32>) -> tensor<1x1x1x16xf32>
    %7 = "stablehlo.subtract"(%6, %3) : (tensor<1x1x1x16xf32>, tensor<1x1x1x16xf32>) -> tensor<1x1x1x16xf32>
    %8 = "stablehlo.multiply"(%5, %arg2) : (tensor<1x1x1x16xf32>, tensor<1x1x1x16xf32>) -> tensor<1x1x1x16xf32>
    %9 = "stablehlo.add"(%4, %8) : (tensor<1x1x1x16xf32>, tensor<1x1x1x16xf32>) -> tensor<1x1x1x16xf32>
    %10 = "stablehlo.concatenate"(%7, %9) {dimension = 3 : i64} : (tensor<1x1x1x16xf32>, tensor<1x1x1x16xf32>) -> tensor<1x1x1x32xf32>
    return %10 : tensor<1x1x1x32xf32>
  }
}
