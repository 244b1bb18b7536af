define i32 @f() personality ptr @__C_specific_handler {
entry:
  %code.slot = alloca i32, align 4
  %shared = alloca i32, align 4
  %unread = alloca i32, align 4
  call void (...) @llvm.localescape(ptr %shared, ptr %code.slot)
  invoke void @work() to label %next unwind label %first
first:
  %s = catchswitch within none [label %ignores] unwind to caller
ignores:
  %p = catchpad within %s [ptr null]
  store i32 undef, ptr %unread, align 4
  catchret from %p to label %next
next:
  invoke void @work() to label %done unwind label %second
second:
  %t = catchswitch within none [label %reads] unwind to caller
reads:
  %q = catchpad within %t [ptr @f.filter]
  catchret from %q to label %handler
handler:
  %0 = load i32, ptr %code.slot, align 4
  ret i32 %0
done:
  ret i32 0
}
