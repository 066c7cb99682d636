// tilefuzz repro, format 1
// signature: verifier-error in ttir-to-ttnn: 'ttnn.pow_scalar': the
// signature: result has shape N, but is declared tensor<N, tile dram>
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
module {
  func.func @main() -> (tensor<2xi32>, tensor<2xi32>) {
    %0 = "ttir.full"() <{fill_value = 3 : i32, shape = array<i32: 2>}> : () -> tensor<2xi32>
    %1 = "ttir.full"() <{fill_value = 1 : i32, shape = array<i32: 2>}> : () -> tensor<2xi32>
    %2 = "ttir.pow"(%1, %0) : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
    return %0, %2 : tensor<2xi32>, tensor<2xi32>
  }
}
