; passes: replace-pads
; An outlined __finally is the action itself.
define i32 @test(i32 %kind) personality ptr @__C_specific_handler {
entry:
  invoke void @raise(i32 %kind) to label %done unwind label %pad
pad:
  %p = landingpad { ptr, i32 } cleanup
  %frame = call ptr @llvm.localaddress()
  call void @finally(i8 1, ptr %frame)
  resume { ptr, i32 } %p
done:
  ret i32 0
}

declare void @raise(i32)
declare void @finally(i8, ptr)
declare i32 @__C_specific_handler(...)
declare ptr @llvm.localaddress()
