// tilefuzz repro, format 3
// signature: out-of-memory in convert-ttir-to-ttnn: dram-full [at
// signature: ttnn.batch_norm_inference]
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
module {
  func.func public @main(%arg0: tensor<4095xbf16> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg1: tensor<4095xbf16> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg2: tensor<4095xbf16> {ttcore.argument_type = #ttcore.argument_type<constant>}, %arg3: tensor<4095xbf16> {ttcore.argument_type = #ttcore.argument_type<parameter>}, %arg4: tensor<4095x2048xbf16> {ttcore.argument_type = #ttcore.argument_type<input>}) -> tensor<4095x2048xbf16> {
    %0 = "stablehlo.batch_norm_inference"(%arg4, %arg0, %arg1, %arg2, %arg3) {epsilon = 1.000000e-05 : f32, feature_index = 0 : i64} : (tensor<4095x2048xbf16>, tensor<4095xbf16>, tensor<4095xbf16>, tensor<4095xbf16>, tensor<4095xbf16>) -> tensor<4095x2048xbf16>
    return %0 : tensor<4095x2048xbf16>
  }
}
