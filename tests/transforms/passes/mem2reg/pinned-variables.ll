; passes: mem2reg
; None of these may leave memory.
declare i32 @__CxxFrameHandler3(...)
declare i32 @work(i32)
declare void @look(i32) nounwind

declare void @keep(ptr)
declare i32 @setjmp() returns_twice
define void @f() personality ptr @__CxxFrameHandler3 {
entry:
  %volatile = alloca i32
  %atomic = alloca i32
  %passed = alloca i32
  %itself = alloca ptr
  %mixed = alloca i32
  %object = alloca i32
  store volatile i32 1, ptr %volatile
  store atomic i32 1, ptr %atomic seq_cst, align 4
  store ptr %itself, ptr %itself
  store i32 1, ptr %mixed
  %byte = load i8, ptr %mixed
  invoke void @keep(ptr %passed) to label %done unwind label %dispatch
dispatch:
  %switch = catchswitch within none [label %handler] unwind to caller
handler:
  %catch = catchpad within %switch [ptr null, i32 0, ptr %object]
  %caught = load i32, ptr %object
  catchret from %catch to label %done
done:
  ret void
}
define i32 @jumps() {
entry:
  %x = alloca i32
  store i32 1, ptr %x
  %again = call i32 @setjmp()
  %value = load i32, ptr %x
  ret i32 %value
}
