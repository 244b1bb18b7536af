; As clang did in 2015: an invoke in a catch shares the outer try's pad.
;> -> 0
;> escapes
;> -> 2
;> escapes
define i32 @test(i32 %kind) personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @throw(i32 0) to label %try unwind label %outer
try:
  invoke void @throw(i32 1) to label %never unwind label %pad
never:
  unreachable
pad:
  %p = landingpad { ptr, i32 } catch ptr @int catch ptr @unsigned
  %p.exception = extractvalue { ptr, i32 } %p, 0
  %p.selector = extractvalue { ptr, i32 } %p, 1
  %id.1 = call i32 @llvm.eh.typeid.for.p0(ptr @int)
  %is.1 = icmp eq i32 %p.selector, %id.1
  br i1 %is.1, label %on.int, label %dispatch
on.int:
  call void @llvm.eh.begincatch(ptr %p.exception, ptr null)
  invoke void @throw(i32 %kind) to label %after unwind label %outer
after:
  call void @llvm.eh.endcatch()
  ret i32 0
outer:
  %q = landingpad { ptr, i32 } catch ptr @unsigned
  %q.exception = extractvalue { ptr, i32 } %q, 0
  %q.selector = extractvalue { ptr, i32 } %q, 1
  br label %dispatch
dispatch:
  %r = phi { ptr, i32 } [ %p, %pad ], [ %q, %outer ]
  %r.exception = extractvalue { ptr, i32 } %r, 0
  %r.selector = extractvalue { ptr, i32 } %r, 1
  %id.2 = call i32 @llvm.eh.typeid.for.p0(ptr @unsigned)
  %is.2 = icmp eq i32 %r.selector, %id.2
  br i1 %is.2, label %on.unsigned, label %pass
on.unsigned:
  call void @llvm.eh.begincatch(ptr %r.exception, ptr null)
  call void @llvm.eh.endcatch()
  ret i32 2
pass:
  resume { ptr, i32 } %r
}
