target triple = "i686-pc-windows-msvc"

@type = external global i8

declare i32 @__CxxFrameHandler3(...)
declare dllimport i32 @printf(ptr, ...) nounwind
declare x86_stdcallcc void @stop(i8 signext) noreturn
declare x86_fastcallcc zeroext i1 @fast(i32 inreg, ptr byval({ i32, i32 }) align 4)
declare x86_thiscallcc void @method(ptr, ptr sret(i64))
declare void @in_place(ptr inalloca(<{ i32 }>))
declare i32 @twice() returns_twice

define internal fastcc i32 @calls(ptr %p) {
entry:
  %count = call i32 (ptr, ...) @printf(ptr %p, i32 1, ptr null)
  %flag = call x86_fastcallcc zeroext i1 @fast(i32 inreg 1, ptr byval({ i32, i32 }) align 4 %p)
  call x86_thiscallcc void @method(ptr %p, ptr sret(i64) %p) nounwind
  %arguments = alloca inalloca <{ i32 }>, align 4
  call void @in_place(ptr inalloca(<{ i32 }>) %arguments)
  %result = musttail call fastcc i32 %p(ptr %p)
  ret i32 %result
}

define void @funclets() personality ptr @__CxxFrameHandler3 {
entry:
  %object = alloca i32, align 4
  invoke void @funclets() to label %done unwind label %cleanup
cleanup:
  %first = cleanuppad within none []
  call void @funclets() [ "funclet"(token %first) ]
  cleanupret from %first unwind label %dispatch
dispatch:
  %switch = catchswitch within none [label %typed, label %any] unwind to caller
typed:
  %catch = catchpad within %switch [ptr @type, i32 0, ptr %object]
  invoke void @funclets() [ "funclet"(token %catch) ] to label %leave unwind label %inner
inner:
  %second = cleanuppad within %catch []
  cleanupret from %second unwind to caller
leave:
  catchret from %catch to label %done
any:
  %all = catchpad within %switch [ptr null, i32 64, ptr null]
  unreachable
done:
  ret void
}

define void @thunk(ptr %this, ...) {
entry:
  musttail call void (ptr, ...) %this(ptr %this, ...)
  ret void
}
