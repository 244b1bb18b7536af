; End-pad form, x64: an __except is shared by the function and an __except, and its code is read late.
target triple = "x86_64-pc-windows-msvc"

@step.text = private constant [9 x i8] c"step %d\0A\00"

declare i32 @printf(ptr, ...)
declare void @exit(i32)
declare void @RaiseException(i32, i32, i32, ptr)
declare i32 @__C_specific_handler(...)
declare i32 @llvm.eh.exceptioncode(token)

define internal void @step(i32 %number, i32 %fail.mask) {
entry:
  call i32 (ptr, ...) @printf(ptr @step.text, i32 %number)
  %bit = shl i32 1, %number
  %hit = and i32 %bit, %fail.mask
  %fails = icmp ne i32 %hit, 0
  br i1 %fails, label %raise, label %done
raise:
  %code = add i32 %number, 20
  call void @RaiseException(i32 %code, i32 0, i32 0, ptr null)
  unreachable
done:
  ret void
}

define internal void @stop() {
entry:
  call void @step(i32 9, i32 0)
  call void @exit(i32 0)
  unreachable
}

define void @subject(i32 %mask) personality ptr @__C_specific_handler {
entry:
  invoke void @step(i32 1, i32 %mask) to label %second unwind label %finally
second:
  invoke void @step(i32 2, i32 %mask) to label %third unwind label %outer
third:
  invoke void @step(i32 3, i32 %mask) to label %fourth unwind label %shared
fourth:
  invoke void @step(i32 6, i32 %mask) to label %exit unwind label %fatal
fatal:
  terminatepad [ptr @stop] unwind label %outer
finally:
  %f = cleanuppad []
  invoke void @step(i32 4, i32 0) to label %finally.done unwind label %finally.end
finally.done:
  cleanupret %f unwind label %outer
finally.end:
  cleanupendpad %f unwind label %outer
outer:
  %o = catchpad [ptr null] to label %outer.body unwind label %outer.end
outer.body:
  invoke void @step(i32 5, i32 %mask) to label %outer.done unwind label %shared
outer.done:
  catchret %o to label %exit
outer.end:
  catchendpad unwind to caller
shared:
  %is.nested = phi i1 [ false, %third ], [ true, %outer.body ]
  %s = catchpad [ptr null] to label %shared.body unwind label %shared.end
shared.body:
  catchret %s to label %report
shared.end:
  catchendpad unwind to caller
report:
  %code = call i32 @llvm.eh.exceptioncode(token %s)
  call void @step(i32 %code, i32 0)
  br i1 %is.nested, label %again, label %exit
again:
  call void @step(i32 0, i32 1)
  unreachable
exit:
  ret void
}

define internal void @attempt(i32 %mask) personality ptr @__C_specific_handler {
entry:
  invoke void @subject(i32 %mask) to label %exit unwind label %any
any:
  %catch = catchpad [ptr null] to label %body unwind label %any.end
body:
  catchret %catch to label %exit
any.end:
  catchendpad unwind to caller
exit:
  ret void
}

define i32 @main() {
entry:
  call void @attempt(i32 2)
  call void @attempt(i32 8)
  call void @attempt(i32 36)
  call void @attempt(i32 64)
  ret i32 1
}
