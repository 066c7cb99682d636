func.func @pool(%x: tensor<1x8x6x2xbf16>) -> tensor<1x4x4x2xbf16> {
  %0 = "ttir.max_pool2d"(%x) <{kernel_height = 2 : si32, kernel_width = 3 : si32, stride_height = 2 : si32, stride_width = 1 : si32, dilation_height = 1 : si32, dilation_width = 1 : si32, ceil_mode = false, padding_left = 0 : si32, padding_right = 0 : si32, padding_top = 1 : si32, padding_bottom = 0 : si32}> {channel_last = true} : (tensor<1x8x6x2xbf16>) -> tensor<1x4x4x2xbf16>
  return %0 : tensor<1x4x4x2xbf16>
}
func.func @flattened(%x: tensor<1x1x32x3xbf16>) -> tensor<1x1x8x3xbf16> {
  %0 = "ttir.avg_pool2d"(%x) <{kernel = 2 : i32, stride = 2 : i32, dilation = 1 : i32, padding = 0 : i32, ceil_mode = false, flattened_compat_info = #ttir<flattened_compat batch_size = 2, input_height = 4, input_width = 4>}> : (tensor<1x1x32x3xbf16>) -> tensor<1x1x8x3xbf16>
  return %0 : tensor<1x1x8x3xbf16>
}
func.func @broadcast(%x: tensor<3xf32>) -> tensor<3x4xf32> {
  %0 = "ttir.broadcast"(%x) <{dimension = [0]}> : (tensor<3xf32>) -> tensor<3x4xf32>
  return %0 : tensor<3x4xf32>
}
func.func @vectors(%x: tensor<5xf32>) -> tensor<1xf32> {
  %0 = "ttir.matmul"(%x, %x) : (tensor<5xf32>, tensor<5xf32>) -> tensor<1xf32>
  return %0 : tensor<1xf32>
}
func.func @converted(%x: tensor<4xf32>) -> tensor<2xbf16> {
  %0 = "ttir.slice"(%x) <{begins = [1 : i32], ends = [3 : i32], step = [1 : i32]}> : (tensor<4xf32>) -> tensor<2xf32>
  %1 = ttir.empty() : tensor<2xbf16>
  %2 = ttir.to_layout %0, %1 : tensor<2xf32> into tensor<2xbf16> -> tensor<2xbf16>
  return %2 : tensor<2xbf16>
}
