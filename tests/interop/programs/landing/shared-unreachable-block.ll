; Normal code and a catch share one `unreachable`, as in clang's code.
;> 9 escapes
;> 9 escapes
;> escapes
;> escapes
define i32 @test(i32 %kind) personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @throw(i32 %kind) to label %again unwind label %pad
again:
  invoke void @throw(i32 1) to label %never unwind label %pad
pad:
  %p = landingpad { ptr, i32 } catch ptr @int
  %p.exception = extractvalue { ptr, i32 } %p, 0
  %p.selector = extractvalue { ptr, i32 } %p, 1
  %id.1 = call i32 @llvm.eh.typeid.for.p0(ptr @int)
  %is.1 = icmp eq i32 %p.selector, %id.1
  br i1 %is.1, label %on.int, label %pass
on.int:
  call void @llvm.eh.begincatch(ptr %p.exception, ptr null)
  call i32 @say(i32 9)
  invoke void @throw(i32 2) to label %never unwind label %inner
inner:
  %q = landingpad { ptr, i32 } cleanup
  %q.exception = extractvalue { ptr, i32 } %q, 0
  %q.selector = extractvalue { ptr, i32 } %q, 1
  call void @llvm.eh.endcatch()
  br label %pass
pass:
  %r = phi { ptr, i32 } [ %p, %pad ], [ %q, %inner ]
  resume { ptr, i32 } %r
never:
  unreachable
}
