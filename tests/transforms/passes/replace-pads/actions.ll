; passes: replace-pads
; Two pads share a cleanup, and the code that was outlined goes.
define i32 @test(i32 %kind) personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @throw(i32 %kind) to label %next unwind label %outer
next:
  invoke void @throw(i32 %kind) to label %done unwind label %inner
inner:
  %p = landingpad { ptr, i32 } cleanup catch ptr @int
  %p.exception = extractvalue { ptr, i32 } %p, 0
  %p.selector = extractvalue { ptr, i32 } %p, 1
  %id.1 = call i32 @llvm.eh.typeid.for.p0(ptr @int)
  %is.1 = icmp eq i32 %p.selector, %id.1
  br i1 %is.1, label %on.int, label %drop
on.int:
  call void @llvm.eh.begincatch(ptr %p.exception, ptr null)
  call void @llvm.eh.endcatch()
  br label %done
outer:
  %q = landingpad { ptr, i32 } cleanup
  br label %drop
drop:
  %r = phi { ptr, i32 } [ %p, %inner ], [ %q, %outer ]
  call i32 @say(i32 1)
  resume { ptr, i32 } %r
done:
  ret i32 0
}

@int = external global i8
declare i32 @say(i32)
declare void @throw(i32)
declare i32 @__CxxFrameHandler3(...)
declare i32 @llvm.eh.typeid.for.p0(ptr)
declare void @llvm.eh.begincatch(ptr, ptr)
declare void @llvm.eh.endcatch()
