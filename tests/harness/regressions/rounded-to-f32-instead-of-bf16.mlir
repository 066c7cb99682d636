// tilefuzz repro, format 1
// signature: wrong-values in align-dtypes
// target: builtin
// options: profile=ttnn-0.81
// arg0: 0
// arg1: 0
// arg2: 0.0
// arg3: -39858295
module {
  func.func @main(%arg0: tensor<1xi32>, %arg1: tensor<1xi32>, %arg2: tensor<1xbf16>, %arg3: tensor<1xi32>) -> tensor<4xi32> {
    %0 = "ttir.concat"(%arg3, %arg1, %arg0, %arg2) <{dim = 0 : si32}> : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xbf16>) -> tensor<4xi32>
    return %0 : tensor<4xi32>
  }
}
