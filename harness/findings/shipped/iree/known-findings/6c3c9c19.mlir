// tilefuzz repro, format 1
// signature: verifier-error in iree-hal-serialize-target-executables:
// signature: LLVM Translation failed for operation:
// signature: builtin.unrealized_conversion_cast
// target: iree
// build: iree-base-compiler 3.14.0
// options: profile=ttnn-0.81 spelling=transposed-table
// arg0: 0*3
// arg1: 0.0*4
module {
  func.func @main(%arg0: tensor<3xi32>, %arg1: tensor<2x2xf32>) -> tensor<2x2xf32> {
    %0 = "ttir.slice_static"(%arg0) <{begins = [0 : i32], ends = [3 : i32], step = [2 : i32]}> : (tensor<3xi32>) -> tensor<2xi32>
    %1 = "ttir.embedding"(%0, %arg1) : (tensor<2xi32>, tensor<2x2xf32>) -> tensor<2x2xf32>
    return %1 : tensor<2x2xf32>
  }
}
