; While exception 1 unwinds, a __finally raises 2. The same filter is asked, and resumes it. The
; __except block must still see the code 1.
target triple = "x86_64-pc-windows-msvc"

@text = private constant [4 x i8] c"%d\0A\00"
@verdict = global i32 1

declare i32 @printf(ptr, ...) nounwind
declare void @RaiseException(i32, i32, i32, ptr)
declare i32 @__C_specific_handler(...)
declare i32 @llvm.eh.exceptioncode(token)

define i32 @filter(ptr %pointers, ptr %frame) {
  %verdict = load i32, ptr @verdict
  store i32 -1, ptr @verdict
  ret i32 %verdict
}

define void @raise_twice() personality ptr @__C_specific_handler {
  invoke void @RaiseException(i32 1, i32 0, i32 0, ptr null) to label %done unwind label %finally
finally:
  %cleanup = cleanuppad within none []
  call void @RaiseException(i32 2, i32 0, i32 0, ptr null) [ "funclet"(token %cleanup) ]
  cleanupret from %cleanup unwind to caller
done:
  ret void
}

define i32 @main() personality ptr @__C_specific_handler {
  invoke void @raise_twice() to label %done unwind label %try
try:
  %switch = catchswitch within none [label %except] unwind to caller
except:
  %caught = catchpad within %switch [ptr @filter]
  catchret from %caught to label %report
report:
  %code = call i32 @llvm.eh.exceptioncode(token %caught)
  call i32 (ptr, ...) @printf(ptr @text, i32 %code)
  br label %done
done:
  ret i32 0
}
