; A cleanup catches an exception of its own, and changes a local, while another is on its way.
define void @work(ptr %result) personality ptr @__CxxFrameHandler3 {
entry:
  %local = alloca i32
  %caught = alloca i32
  store i32 30, ptr %local
  invoke void @throw(i32 1, ptr @int.info) to label %done unwind label %cleanup
cleanup:
  %pad = cleanuppad within none []
  invoke void @throw(i32 2, ptr @int.info) [ "funclet"(token %pad) ] to label %end unwind label %dispatch
dispatch:
  %try = catchswitch within %pad [label %catch] unwind to caller
catch:
  %inner = catchpad within %try [ptr @int, i32 0, ptr %caught]
  %before = load i32, ptr %local
  %thrown = load i32, ptr %caught
  %sum = add i32 %before, %thrown
  store i32 %sum, ptr %local
  catchret from %inner to label %end
end:
  cleanupret from %pad unwind label %report
report:
  %last = cleanuppad within none []
  %after = load i32, ptr %local
  store i32 %after, ptr %result
  cleanupret from %last unwind to caller
done:
  ret void
}

define i32 @main() personality ptr @__CxxFrameHandler3 {
entry:
  %result = alloca i32
  %caught = alloca i32
  invoke void @work(ptr %result) to label %done unwind label %dispatch
dispatch:
  %try = catchswitch within none [label %catch] unwind to caller
catch:
  %pad = catchpad within %try [ptr @int, i32 0, ptr %caught]
  %thrown = load i32, ptr %caught
  call void @say(i32 %thrown) [ "funclet"(token %pad) ]
  %sum = load i32, ptr %result
  call void @say(i32 %sum) [ "funclet"(token %pad) ]
  catchret from %pad to label %done
done:
  ret i32 0
}
