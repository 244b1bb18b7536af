; An exception may not leave a cleanup.

define i32 @main() personality ptr @__CxxFrameHandler3 {
entry:
  %copy = alloca i32
  call void @say(i32 0)
  invoke void @throw(i32 1, ptr @int.info) to label %done unwind label %cleanup
cleanup:
  %pad = cleanuppad within none []
  call void @throw(i32 2, ptr @int.info) [ "funclet"(token %pad) ]
  cleanupret from %pad unwind label %last
last:
  %last.try = catchswitch within none [label %last.catch] unwind to caller
last.catch:
  %last.pad = catchpad within %last.try [ptr @int, i32 0, ptr %copy]
  catchret from %last.pad to label %done
done:
  ret i32 0
}
