target triple = "x86_64-pc-windows-msvc"

declare i32 @__C_specific_handler(...)
declare i32 @filter(ptr, ptr)
declare void @work()
declare i32 @llvm.eh.exceptioncode(token)
declare void @llvm.localescape(...)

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

define internal i32 @f.filter(ptr %0, ptr %1) {
  %3 = call ptr @llvm.eh.recoverfp(ptr @f, ptr %1)
  %4 = call ptr @llvm.localrecover(ptr @f, ptr %3, i32 1)
  %5 = load ptr, ptr %0, align 8
  %6 = load i32, ptr %5, align 4
  %7 = call i32 @filter(ptr %0, ptr %1)
  %8 = icmp sgt i32 %7, 0
  %9 = load i32, ptr %4, align 4
  %10 = select i1 %8, i32 %6, i32 %9
  store i32 %10, ptr %4, align 4
  ret i32 %7
}

declare ptr @llvm.eh.recoverfp(ptr, ptr)
declare ptr @llvm.localrecover(ptr, ptr, i32)
