// tilefuzz repro, format 1
// signature: wrong-values in ttir-to-ttnn
// signature: [compare+exp+log1p+multiply+tanh+where i1]
// target: tt-mlir
// build: jax-tt-plugin 0.1.3
// options: profile=ttnn-0.81
// arg0: 1.0
// arg1: 0.0
module {
  func.func @main(%arg0: tensor<f32>, %arg1: tensor<f32>) -> tensor<f32> {
    %0 = "ttir.exp"(%arg0) : (tensor<f32>) -> tensor<f32>
    %1 = "ttir.log1p"(%0) : (tensor<f32>) -> tensor<f32>
    %2 = "ttir.gt"(%arg0, %arg1) : (tensor<f32>, tensor<f32>) -> tensor<i1>
    %3 = "ttir.where"(%2, %arg0, %1) : (tensor<i1>, tensor<f32>, tensor<f32>) -> tensor<f32>
    %4 = "ttir.tanh"(%3) : (tensor<f32>) -> tensor<f32>
    %5 = "ttir.multiply"(%arg0, %4) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    return %5 : tensor<f32>
  }
}
