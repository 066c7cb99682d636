// x -> -x as a trace, called twice. The second call's input lies on the device, and is staged all the same.
#host = #ttnn.ttnn_layout<(d0) -> (0, d0), <1x1>, memref<1x2xf32, #ttnn.buffer_type<system_memory>>>
#rows = #ttnn.ttnn_layout<(d0) -> (0, d0), <1x1>, memref<1x2xf32, #ttnn.buffer_type<dram>>, <interleaved>>
!H = tensor<2xf32, #host>
!D = tensor<2xf32, #rows>
!T = tensor<ui32, #ttnn.trace_id>
func.func private @body(%in: !D, %out: !D) {
  %0 = "ttnn.neg"(%in) : (!D) -> !D
  "ttnn.copy"(%0, %out) : (!D, !D) -> ()
  "ttnn.deallocate"(%0) : (!D) -> ()
  return
}
func.func private @slots() -> (!D, !D) {
  %0 = "ttnn.empty"() <{shape = #ttnn.shape<2>}> : () -> !D
  %1 = "ttnn.empty"() <{shape = #ttnn.shape<2>}> : () -> !D
  return %0, %1 : !D, !D
}
func.func private @capture(%x: !H, %in: !D, %out: !D) -> !T {
  "ttnn.write_tensor"(%x, %in) : (!H, !D) -> ()
  call @body(%in, %out) : (!D, !D) -> ()
  %id = "ttnn.begin_trace_capture"() : () -> !T
  call @body(%in, %out) : (!D, !D) -> ()
  "ttnn.end_trace_capture"(%id) : (!T) -> ()
  "ttnn.execute_trace"(%id) : (!T) -> ()
  return %id : !T
}
func.func @main(%x: !H) -> (!D, !D) {
  %0 = "ttnn.capture_or_execute_trace"(%x) <{allocate_slots_callee = @slots, capture_callee = @capture}> : (!H) -> !D
  %1 = "ttnn.capture_or_execute_trace"(%0) <{allocate_slots_callee = @slots, capture_callee = @capture, device_resident_input_count = 0 : i32}> : (!D) -> !D
  return %0, %1 : !D, !D
}
