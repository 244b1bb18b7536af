; passes: save-exception-codes
; The code that is read gets a slot after those that already escape; the other needs no filter.
declare i32 @__C_specific_handler(...)
declare i32 @filter(ptr, ptr)
declare void @work()
declare i32 @llvm.eh.exceptioncode(token)
declare void @llvm.localescape(...)

define i32 @f() personality ptr @__C_specific_handler {
entry:
  %shared = alloca i32
  %unread = alloca i32
  call void (...) @llvm.localescape(ptr %shared)
  invoke void @work() to label %next unwind label %first
first:
  %s = catchswitch within none [label %ignores] unwind to caller
ignores:
  %p = catchpad within %s [ptr null]
  %ignored = call i32 @llvm.eh.exceptioncode(token %p)
  store i32 %ignored, ptr %unread
  catchret from %p to label %next
next:
  invoke void @work() to label %done unwind label %second
second:
  %t = catchswitch within none [label %reads] unwind to caller
reads:
  %q = catchpad within %t [ptr @filter]
  catchret from %q to label %handler
handler:
  %code = call i32 @llvm.eh.exceptioncode(token %q)
  ret i32 %code
done:
  ret i32 0
}
