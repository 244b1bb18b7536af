; An exception may not leave the destructor of one that another has replaced.
@angry.info = internal constant %ThrowInfo { i32 0, ptr @destroy, ptr null, ptr @int.list }

define x86_thiscallcc void @destroy(ptr %object) {
  call void @throw(i32 3, ptr @int.info)
  unreachable
}

define i32 @main() personality ptr @__CxxFrameHandler3 {
entry:
  %copy = alloca i32
  call void @say(i32 0)
  invoke void @throw(i32 1, ptr @angry.info) to label %done unwind label %dispatch
dispatch:
  %try = catchswitch within none [label %catch] unwind label %last
catch:
  %pad = catchpad within %try [ptr @int, i32 0, ptr null]
  invoke void @throw(i32 2, ptr @int.info) [ "funclet"(token %pad) ] to label %never unwind label %last
never:
  unreachable
last:
  %last.try = catchswitch within none [label %last.catch] unwind to caller
last.catch:
  %last.pad = catchpad within %last.try [ptr @int, i32 0, ptr %copy]
  catchret from %last.pad to label %done
done:
  ret i32 0
}
