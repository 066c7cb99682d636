// tilefuzz repro, format 3
// signature: out-of-memory in ttir-to-ttnn: dram-full [at ttnn.repeat]
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
module {
  func.func @main(%arg0: tensor<2x128x1x8192xf32> {ttcore.argument_type = #ttcore.argument_type<input>}, %arg1: tensor<1x2x8192x2048xf32> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg2: tensor<2x128x1x2xf32> {ttcore.argument_type = #ttcore.argument_type<input>}) -> tensor<2x128x1x2x1x2048xf32> {
    %0 = "ttir.sparse_matmul"(%arg0, %arg1, %arg2) <{is_input_a_sparse = false, is_input_b_sparse = true}> : (tensor<2x128x1x8192xf32>, tensor<1x2x8192x2048xf32>, tensor<2x128x1x2xf32>) -> tensor<2x128x1x2x1x2048xf32>
    return %0 : tensor<2x128x1x2x1x2048xf32>
  }
}
