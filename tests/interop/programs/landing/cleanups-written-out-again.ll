; Each pad has its own copy of the outer cleanup, the catch's pad too.
;> 2 1 escapes
;> 3 1 escapes
;> 1 escapes
;> 1 escapes
define i32 @test(i32 %kind) personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @throw(i32 %kind) to label %next unwind label %pad
next:
  invoke void @throw(i32 2) to label %done unwind label %second
pad:
  %p = landingpad { ptr, i32 } cleanup catch ptr @int
  %p.exception = extractvalue { ptr, i32 } %p, 0
  %p.selector = extractvalue { ptr, i32 } %p, 1
  %id.1 = call i32 @llvm.eh.typeid.for.p0(ptr @int)
  %is.1 = icmp eq i32 %p.selector, %id.1
  br i1 %is.1, label %on.int, label %pass
pass:
  call i32 @say(i32 1)
  resume { ptr, i32 } %p
second:
  %q = landingpad { ptr, i32 } cleanup
  call i32 @say(i32 2)
  call i32 @say(i32 1)
  resume { ptr, i32 } %q
on.int:
  call void @llvm.eh.begincatch(ptr %p.exception, ptr null)
  invoke void @throw(i32 3) to label %caught unwind label %inner
caught:
  call void @llvm.eh.endcatch()
  br label %done
inner:
  %r = landingpad { ptr, i32 } cleanup
  call i32 @say(i32 3)
  call void @llvm.eh.endcatch()
  call i32 @say(i32 1)
  resume { ptr, i32 } %r
done:
  ret i32 0
}
