; passes: mem2reg
; Only live variables get phis, on a catchswitch too. %inner is promoted once %pointer is.
declare i32 @__CxxFrameHandler3(...)
declare i32 @work(i32)
declare void @look(i32) nounwind

declare void @llvm.lifetime.start.p0(ptr)
declare void @llvm.lifetime.end.p0(ptr)
define i32 @f() personality ptr @__CxxFrameHandler3 {
entry:
  %x = alloca i32
  %dead = alloca i32
  %inner = alloca i32
  %pointer = alloca ptr
  call void @llvm.lifetime.start.p0(ptr %x)
  store ptr %inner, ptr %pointer
  store i32 1, ptr %x
  store i32 1, ptr %dead
  %a = invoke i32 @work(i32 0) to label %second unwind label %dispatch
second:
  store i32 %a, ptr %x
  store i32 2, ptr %dead
  %b = invoke i32 @work(i32 0) to label %done unwind label %dispatch
dispatch:
  %switch = catchswitch within none [label %handler] unwind to caller
handler:
  %catch = catchpad within %switch [ptr null, i32 64, ptr null]
  catchret from %catch to label %done
done:
  %value = load i32, ptr %x
  call void @llvm.lifetime.end.p0(ptr %x)
  %address = load ptr, ptr %pointer
  store i32 %value, ptr %address
  %result = load i32, ptr %inner
  ret i32 %result
}
