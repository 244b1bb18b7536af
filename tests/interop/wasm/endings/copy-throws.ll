; An exception may not leave the copy constructor of a catch object.
@angry = internal constant %Catchable { i32 0, ptr @int, i32 0, i32 -1, i32 0, i32 4, ptr @construct }
@angry.list = internal constant { i32, ptr } { i32 1, ptr @angry }
@angry.info = internal constant %ThrowInfo { i32 0, ptr null, ptr null, ptr @angry.list }

define x86_thiscallcc ptr @construct(ptr %target, ptr %source) {
  call void @throw(i32 2, ptr @int.info)
  unreachable
}

define i32 @main() personality ptr @__CxxFrameHandler3 {
entry:
  %copy = alloca i32
  call void @say(i32 0)
  invoke void @throw(i32 1, ptr @angry.info) to label %done unwind label %last
last:
  %last.try = catchswitch within none [label %last.catch] unwind to caller
last.catch:
  %last.pad = catchpad within %last.try [ptr @int, i32 0, ptr %copy]
  catchret from %last.pad to label %done
done:
  ret i32 0
}
