target triple = "x86_64-pc-windows-msvc"

declare i32 @__CxxFrameHandler3(...)
declare i32 @work(i32)
declare void @look(i32) nounwind
declare void @keep(ptr)
declare i32 @setjmp() returns_twice

define void @f() personality ptr @__CxxFrameHandler3 {
entry:
  %volatile = alloca i32, align 4
  %atomic = alloca i32, align 4
  %passed = alloca i32, align 4
  %itself = alloca ptr, align 8
  %mixed = alloca i32, align 4
  %object = alloca i32, align 4
  store volatile i32 1, ptr %volatile, align 4
  store atomic i32 1, ptr %atomic seq_cst, align 4
  store ptr %itself, ptr %itself, align 8
  store i32 1, ptr %mixed, align 4
  %byte = load i8, ptr %mixed, align 1
  invoke void @keep(ptr %passed) to label %done unwind label %dispatch
dispatch:
  %switch = catchswitch within none [label %handler] unwind to caller
handler:
  %catch = catchpad within %switch [ptr null, i32 0, ptr %object]
  %caught = load i32, ptr %object, align 4
  catchret from %catch to label %done
done:
  ret void
}

define i32 @jumps() {
entry:
  %x = alloca i32, align 4
  store i32 1, ptr %x, align 4
  %again = call i32 @setjmp()
  %value = load i32, ptr %x, align 4
  ret i32 %value
}
