// RUN: tilefuzz compile %s --passes unroll-quantization | filecheck %s

// CHECK-LABEL: @there_and_back(
// CHECK: "ttir.quantize_unrolled"(%arg0, {{.*}}-> tensor<4xi32>
// CHECK: "ttir.dequantize_unrolled"
func.func @there_and_back(%arg0: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "ttir.quantize"(%arg0) : (tensor<4xf32>) -> tensor<4x!quant.uniform<i32:f32, 0.25:3>>
  %1 = "ttir.dequantize"(%0) : (tensor<4x!quant.uniform<i32:f32, 0.25:3>>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}
