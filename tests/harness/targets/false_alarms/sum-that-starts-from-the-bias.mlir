// tilefuzz repro, format 1
// signature: wrong-values in compiler [linear]
// target: iree
// build: iree-base-compiler 3.14.0
// options: profile=ttnn-0.81
// arg0: 0.0*16 -1.1318088 0.51357114 0.97367656 0.43777323 -1.9531493
// arg0: 0.09011416 -0.757879 0.7581779 -0.7704054 0.042265266 0.968742
// arg0: 0.40087634 -0.24877396 0.4239929 -1.088486 0.6616988
// arg1: 0.0*16 0.46652237 -0.64029694 0.7023507 -0.7590274 -0.034950167
// arg1: -0.91313857 1.4286642 0.39328054 0.83105046 -0.8205198
// arg1: 0.8627868 0.69593924 0.23957343 0.88993174 -1.0494903
// arg1: -0.69887745
// arg2: 1.0*64
module {
  func.func @main(%arg0: tensor<2x2x8xf32>, %arg1: tensor<2x2x8xf32>, %arg2: tensor<8x8xf32>) -> tensor<2x8x8xf32> {
    %0 = "ttir.linear"(%arg0, %arg1, %arg2) <{transpose_a = true, transpose_b = false}> : (tensor<2x2x8xf32>, tensor<2x2x8xf32>, tensor<8x8xf32>) -> tensor<2x8x8xf32>
    return %0 : tensor<2x8x8xf32>
  }
}
