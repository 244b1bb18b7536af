target triple = "x86_64-pc-windows-msvc"

define i32 @test(i32 %kind) personality ptr @__C_specific_handler {
entry:
  invoke void @raise(i32 %kind) to label %done unwind label %pad
pad:
  %p = landingpad { ptr, i32 } cleanup
  %0 = call ptr (...) @llvm.eh.actions(i32 0, ptr @finally)
  indirectbr ptr %0, []
done:
  ret i32 0
}

declare void @raise(i32)
declare void @finally(i8, ptr)
declare i32 @__C_specific_handler(...)
declare ptr @llvm.localaddress()
declare ptr @llvm.eh.actions(...)
