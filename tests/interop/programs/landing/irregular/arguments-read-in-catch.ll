; A catch reads the variadic arguments of its function, and asks for its frame.
;> -> 0
;> -> 42
;> -> 42
;> -> 42
declare void @llvm.va_start.p0(ptr)
define i32 @first.argument(i32 %kind, ...) personality ptr @__CxxFrameHandler3 {
entry:
  %list = alloca ptr
  %frame = call ptr @llvm.frameaddress.p0(i32 0)
  invoke void @throw(i32 %kind) to label %done unwind label %pad
pad:
  landingpad { ptr, i32 } catch ptr null
  call void @llvm.eh.begincatch(ptr null, ptr null)
  call void @llvm.va_start.p0(ptr %list)
  %place = load ptr, ptr %list
  %argument = load i32, ptr %place
  %again = call ptr @llvm.frameaddress.p0(i32 0)
  %is.same = icmp eq ptr %frame, %again
  %result = select i1 %is.same, i32 %argument, i32 -1
  call void @llvm.eh.endcatch()
  ret i32 %result
done:
  ret i32 0
}
define i32 @test(i32 %kind) {
  %result = call i32 (i32, ...) @first.argument(i32 %kind, i32 42)
  ret i32 %result
}
