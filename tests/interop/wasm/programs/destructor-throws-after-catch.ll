; The thrown object's destructor throws at the catchret. That goes where the catchswitch unwinds to.
@angry.info = internal constant %ThrowInfo { i32 0, ptr @destroy, ptr null, ptr @int.list }

define x86_thiscallcc void @destroy(ptr %object) {
  call void @throw(i32 2, ptr @int.info)
  unreachable
}

define i32 @main() personality ptr @__CxxFrameHandler3 {
entry:
  %slot = alloca i32
  invoke void @throw(i32 1, ptr @angry.info) to label %wrong unwind label %first
first:
  %first.try = catchswitch within none [label %first.catch] unwind label %cleanup
first.catch:
  %first.pad = catchpad within %first.try [ptr @int, i32 0, ptr null]
  catchret from %first.pad to label %wrong
cleanup:
  %cleanup.pad = cleanuppad within none []
  call void @say(i32 100) [ "funclet"(token %cleanup.pad) ]
  cleanupret from %cleanup.pad unwind label %dispatch
dispatch:
  %try = catchswitch within none [label %catch] unwind to caller
catch:
  %pad = catchpad within %try [ptr @int, i32 0, ptr %slot]
  %caught = load i32, ptr %slot
  %negated = sub i32 0, %caught
  call void @say(i32 %negated) [ "funclet"(token %pad) ]
  catchret from %pad to label %done
wrong:
  ret i32 3
done:
  ret i32 0
}
