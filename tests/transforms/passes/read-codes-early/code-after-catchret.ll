; passes: read-codes-early
; The code is asked for in the continuation, which copies of the catch would share.
define i32 @f() personality ptr @__C_specific_handler {
entry:
  invoke void @work() to label %done unwind label %pad
pad:
  %t = catchpad [ptr null] to label %body unwind label %end
body:
  catchret %t to label %caught
end:
  catchendpad unwind to caller
caught:
  %code = call i32 @llvm.eh.exceptioncode(token %t)
  ret i32 %code
done:
  ret i32 0
}

declare void @work()
declare i32 @__C_specific_handler(...)
declare i32 @llvm.eh.exceptioncode(token)
