target triple = "x86_64-pc-windows-msvc"

define i32 @f() personality ptr @__C_specific_handler {
entry:
  %code.slot = alloca i32, align 4
  invoke void @work() to label %done unwind label %pad
pad:
  %t = catchpad [ptr null] to label %1 unwind label %end
body:
  catchret %t to label %caught
end:
  catchendpad unwind to caller
caught:
  %0 = load i32, ptr %code.slot, align 4
  ret i32 %0
done:
  ret i32 0
1:
  %2 = call i32 @llvm.eh.exceptioncode(token %t)
  store i32 %2, ptr %code.slot, align 4
  br label %body
}

declare void @work()
declare i32 @__C_specific_handler(...)
declare i32 @llvm.eh.exceptioncode(token)
