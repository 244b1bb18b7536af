target triple = "x86_64-pc-windows-msvc"

define void @f(i32 %n) personality ptr @__CxxFrameHandler3 {
entry:
  %n.slot = alloca i32, align 4
  store i32 %n, ptr %n.slot, align 4
  call void (...) @llvm.localescape(ptr %n.slot)
  invoke void @work() to label %done unwind label %pad
pad:
  %t = cleanuppad within none []
  %0 = call ptr @llvm.localaddress()
  call void @f.cleanup(ptr null, ptr %0) [ "funclet"(token %t) ]
  cleanupret from %t unwind to caller
done:
  ret void
}

declare void @work()
declare void @look(i32) nounwind
declare i32 @__CxxFrameHandler3(...)

define internal void @f.cleanup(ptr %0, ptr %1) personality ptr @__CxxFrameHandler3 {
  %3 = call ptr @llvm.localrecover(ptr @f, ptr %1, i32 0)
  br label %pad
pad:
  invoke void @work() to label %end unwind label %try
end:
  ret void
try:
  %s = catchswitch within none [label %catch] unwind to caller
catch:
  %c = catchpad within %s [ptr null, i32 64, ptr null]
  %n = load i32, ptr %3, align 4
  call void @look(i32 %n) [ "funclet"(token %c) ]
  catchret from %c to label %continuation
continuation:
  br label %end
}

declare ptr @llvm.localrecover(ptr, ptr, i32)
declare ptr @llvm.localaddress()
declare void @llvm.localescape(...)
