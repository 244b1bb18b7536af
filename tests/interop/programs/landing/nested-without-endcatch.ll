; No endcatch is called as an exception leaves the catch.
;> 7 -> 0
;> 8 7 -> 0
;> 6 5 -> 2
;> 6 5 escapes
define i32 @test(i32 %kind) personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @throw(i32 1) to label %never unwind label %pad
never:
  unreachable
pad:
  %p = landingpad { ptr, i32 } cleanup catch ptr @int catch ptr @unsigned
  %p.exception = extractvalue { ptr, i32 } %p, 0
  %p.selector = extractvalue { ptr, i32 } %p, 1
  %id.1 = call i32 @llvm.eh.typeid.for.p0(ptr @int)
  %is.1 = icmp eq i32 %p.selector, %id.1
  br i1 %is.1, label %on.int, label %drop
on.int:
  call void @llvm.eh.begincatch(ptr %p.exception, ptr null)
  invoke void @throw(i32 %kind) to label %after unwind label %inner
inner:
  %q = landingpad { ptr, i32 } cleanup catch ptr @int catch ptr @unsigned
  %q.exception = extractvalue { ptr, i32 } %q, 0
  %q.selector = extractvalue { ptr, i32 } %q, 1
  %id.2 = call i32 @llvm.eh.typeid.for.p0(ptr @int)
  %is.2 = icmp eq i32 %q.selector, %id.2
  br i1 %is.2, label %again, label %leave
again:
  call void @llvm.eh.begincatch(ptr %q.exception, ptr null)
  call i32 @say(i32 8)
  call void @llvm.eh.endcatch()
  br label %after
leave:
  call i32 @say(i32 6)
  br label %drop
after:
  call i32 @say(i32 7)
  call void @llvm.eh.endcatch()
  br label %done
drop:
  %r = phi { ptr, i32 } [ %p, %pad ], [ %q, %leave ]
  %r.exception = extractvalue { ptr, i32 } %r, 0
  %r.selector = extractvalue { ptr, i32 } %r, 1
  call i32 @say(i32 5)
  %id.3 = call i32 @llvm.eh.typeid.for.p0(ptr @unsigned)
  %is.3 = icmp eq i32 %r.selector, %id.3
  br i1 %is.3, label %on.unsigned, label %pass
on.unsigned:
  call void @llvm.eh.begincatch(ptr %r.exception, ptr null)
  call void @llvm.eh.endcatch()
  br label %done
pass:
  resume { ptr, i32 } %r
done:
  %result = phi i32 [ 0, %after ], [ 2, %on.unsigned ]
  ret i32 %result
}
