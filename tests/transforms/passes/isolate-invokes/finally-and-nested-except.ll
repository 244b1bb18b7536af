; passes: isolate-invokes
; The store is outside every scope, and the invoke inside both.
target triple = "x86_64-pc-windows-msvc"
declare i32 @__C_specific_handler(...)
declare void @work()

define void @f(ptr %p) personality ptr @__C_specific_handler {
entry:
  store i32 1, ptr %p
  invoke void @work() to label %done unwind label %try
try:
  %s = catchswitch within none [label %except] unwind label %finally
except:
  %c = catchpad within %s [ptr null]
  catchret from %c to label %done
finally:
  %t = cleanuppad within none []
  cleanupret from %t unwind to caller
done:
  ret void
}
