"builtin.module"() ({
  "func.func"() <{arg_attrs = [{}, {ttcore.argument_type = #ttcore.argument_type<parameter>}], function_type = (tensor<2x3xi32>, tensor<2x3xi32>) -> (tensor<2x3xi32>, !row), sym_name = "main"}> ({
  ^bb0(%arg0: tensor<2x3xi32> loc("x"), %arg1: tensor<2x3xi32> loc(#loc1)):
    %0 = "ttir.constant"() <{value = dense<[[1, -2, 3], [0x10, 5, 6]]> : tensor<2x3xi32>}> : () -> tensor<2x3xi32> loc(#loc1)
    %1 = "func.call"(%arg0, %0) <{callee = @scaled}> : (tensor<2x3xi32>, tensor<2x3xi32>) -> tensor<2x3xi32>
    %2 = "ttir.sum"(%arg1) {dim_arg = [0 : i32], keep_dim = false, ttir.name = "a // b {"} : (tensor<2x3xi32>) -> !row loc(fused["a", "b"])
    "func.return"(%1, %2) : (tensor<2x3xi32>, !row) -> ()
  }) : () -> () loc(unknown)
  func.func private @scaled(%a: tensor<2x3xi32>, %b: tensor<2x3xi32>) -> tensor<2x3xi32> {
    %0 = "ttir.multiply"(%a, %b) : (tensor<2x3xi32>, tensor<2x3xi32>) -> tensor<2x3xi32>
    func.return %0 : tensor<2x3xi32>
  }
}) {mhlo.num_replicas = 1 : i32} : () -> ()
!row = tensor<3xi32>
#loc1 = loc("model.py":3:1)
