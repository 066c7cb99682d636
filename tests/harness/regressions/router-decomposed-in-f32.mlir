// tilefuzz repro, format 1
// signature: wrong-values in decompose/router-to-linear-and-topk
// target: builtin
// options: profile=ttnn-0.81
// arg0: -2.4999998*9
// arg1: 0.0*11 6.0
// arg2: 0.0*5 -0.0 3.0 2.0 0.0 -1.0 1.0*2
module {
  func.func @main(%arg0: tensor<3x3xf32>, %arg1: tensor<3x4xf32>, %arg2: tensor<3x4xf32>) -> tensor<3x4xf32> {
    %0:2 = "ttir.topk_router_gpt"(%arg0, %arg1, %arg2) <{k = 4 : i32, num_experts = 4 : i32}> : (tensor<3x3xf32>, tensor<3x4xf32>, tensor<3x4xf32>) -> (tensor<3x4xf32>, tensor<3x4xf32>)
    return %0#1 : tensor<3x4xf32>
  }
}
