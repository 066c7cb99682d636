// tilefuzz repro, format 1
// signature: verifier-error in stablehlo-unfuse-batch-norm: type of
// signature: return operand N (TYPE) doesn't match function result type
// signature: (TYPE) in function @main
// target: litert
// build: litert-converter 0.5.0, ai-edge-litert 2.4.1
// options: profile=ttnn-0.81
// arg0: 0.0
// arg1: 0.0
// arg2: 0.0
module {
  func.func public @main(%arg0: tensor<1xf16>, %arg1: tensor<1xf16>, %arg2: tensor<1xf16>) -> tensor<1xf16> {
    %0:3 = "stablehlo.batch_norm_training"(%arg2, %arg0, %arg1) {epsilon = 4.000000e+00 : f32, feature_index = 0 : i64} : (tensor<1xf16>, tensor<1xf16>, tensor<1xf16>) -> (tensor<1xf16>, tensor<1xf16>, tensor<1xf16>)
    return %0#1 : tensor<1xf16>
  }
}
