; For reentering-host.mjs, whose @host gets the address of a local, and throws or calls back.
declare void @host(i32, ptr)

@counted.info = internal constant %ThrowInfo { i32 0, ptr @destroy, ptr null, ptr @int.list }

define internal x86_thiscallcc void @destroy(ptr %object) nounwind {
  %n = load i32, ptr %object
  call void @say(i32 %n)
  ret void
}

define void @plain() {
  %buffer = alloca [4096 x i8]
  call void @host(i32 0, ptr %buffer)
  ret void
}

define void @throws() {
  call void @throw(i32 7, ptr @counted.info)
  ret void
}

; Calls the host in a catch of an object that says its number when it is destroyed.
define void @catches(i32 %request) personality ptr @__CxxFrameHandler3 {
entry:
  %buffer = alloca [4096 x i8]
  invoke void @throw(i32 %request, ptr @counted.info) to label %done unwind label %dispatch
dispatch:
  %try = catchswitch within none [label %catch] unwind to caller
catch:
  %pad = catchpad within %try [ptr @int, i32 0, ptr null]
  call void @host(i32 %request, ptr %buffer) [ "funclet"(token %pad) ]
  catchret from %pad to label %done
done:
  ret void
}

; Catches what comes back through the host.
define i32 @surrounds(i32 %request) personality ptr @__CxxFrameHandler3 {
entry:
  %caught = alloca ptr
  invoke void @host(i32 %request, ptr %caught) to label %done unwind label %dispatch
dispatch:
  %try = catchswitch within none [label %catch] unwind to caller
catch:
  %pad = catchpad within %try [ptr @int, i32 8, ptr %caught]
  %object = load ptr, ptr %caught
  %n = load i32, ptr %object
  catchret from %pad to label %done
done:
  %result = phi i32 [ 0, %entry ], [ %n, %catch ]
  ret i32 %result
}

; The host throws again inside the first cleanup, and the second still runs.
define void @cleans() personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @host(i32 0, ptr null) to label %done unwind label %first
first:
  %first.pad = cleanuppad within none []
  invoke void @host(i32 0, ptr null) [ "funclet"(token %first.pad) ] to label %finish unwind label %second
finish:
  cleanupret from %first.pad unwind label %second
second:
  %second.pad = cleanuppad within none []
  call void @say(i32 9) [ "funclet"(token %second.pad) ]
  cleanupret from %second.pad unwind to caller
done:
  ret void
}
