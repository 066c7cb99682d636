// tilefuzz repro, format 1
// signature: device-rejects in ttnn-resolve-composites: f16-rotary
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81 optimization_level=1
// arg0: 0.0*4
// arg1: 0.0*4
// arg2: 0.0*4
module {
  func.func public @main(%arg0: tensor<1x1x1x4xf16>, %arg1: tensor<1x1x1x4xf16>, %arg2: tensor<1x1x1x4xf16>) -> tensor<1x1x1x4xf16> {
    %0 = "stablehlo.multiply"(%arg0, %arg2) : (tensor<1x1x1x4xf16>, tensor<1x1x1x4xf16>) -> tensor<1x1x1x4xf16>
    %1 = "stablehlo.slice"(%arg2) {limit_indices = array<i64: 1, 1, 1, 4>, start_indices = array<i64: 0, 0, 0, 2>, strides = array<i64: 1, 1, 1, 1>} : (tensor<1x1x1x4xf16>) -> tensor<1x1x1x2xf16>
    %2 = "stablehlo.slice"(%arg2) {limit_indices = array<i64: 1, 1, 1, 2>, start_indices = array<i64: 0, 0, 0, 0>, strides = array<i64: 1, 1, 1, 1>} : (tensor<1x1x1x4xf16>) -> tensor<1x1x1x2xf16>
    %3 = "stablehlo.negate"(%1) : (tensor<1x1x1x2xf16>) -> tensor<1x1x1x2xf16>
    %4 = "stablehlo.concatenate"(%3, %2) {dimension = 3 : i64} : (tensor<1x1x1x2xf16>, tensor<1x1x1x2xf16>) -> tensor<1x1x1x4xf16>
    %5 = "stablehlo.multiply"(%arg1, %4) : (tensor<1x1x1x4xf16>, tensor<1x1x1x4xf16>) -> tensor<1x1x1x4xf16>
    %6 = "stablehlo.add"(%0, %5) : (tensor<1x1x1x4xf16>, tensor<1x1x1x4xf16>) -> tensor<1x1x1x4xf16>
    return %6 : tensor<1x1x1x4xf16>
  }
}
