; A value goes from a cleanup to a catch, on to another catch, and to the parent.
;> -> 0
;> 1 101 -> 302
;> 2 -> 200
;> 3 escapes
define i32 @test(i32 %kind) personality ptr @__CxxFrameHandler3 {
entry:
  %object = alloca i32
  %other = alloca i32
  invoke void @throw(i32 %kind) to label %done unwind label %pad
pad:
  %p = landingpad { ptr, i32 } cleanup catch ptr @int catch ptr @unsigned
  %p.exception = extractvalue { ptr, i32 } %p, 0
  %p.selector = extractvalue { ptr, i32 } %p, 1
  %dropped = call i32 @say(i32 %kind)
  %id.1 = call i32 @llvm.eh.typeid.for.p0(ptr @int)
  %is.1 = icmp eq i32 %p.selector, %id.1
  br i1 %is.1, label %on.int, label %outer
on.int:
  call void @llvm.eh.begincatch(ptr %p.exception, ptr %object)
  %value = load i32, ptr %object
  %sum = add i32 %value, %dropped
  %said = call i32 @say(i32 %sum)
  invoke void @throw(i32 2) to label %never unwind label %inner
never:
  unreachable
inner:
  %q = landingpad { ptr, i32 } cleanup catch ptr @unsigned
  %q.exception = extractvalue { ptr, i32 } %q, 0
  %q.selector = extractvalue { ptr, i32 } %q, 1
  %more = add i32 %said, %dropped
  call void @llvm.eh.endcatch()
  br label %outer
outer:
  %carried = phi i32 [ 0, %pad ], [ %more, %inner ]
  %r = phi { ptr, i32 } [ %p, %pad ], [ %q, %inner ]
  %r.exception = extractvalue { ptr, i32 } %r, 0
  %r.selector = extractvalue { ptr, i32 } %r, 1
  %id.2 = call i32 @llvm.eh.typeid.for.p0(ptr @unsigned)
  %is.2 = icmp eq i32 %r.selector, %id.2
  br i1 %is.2, label %on.unsigned, label %pass
on.unsigned:
  call void @llvm.eh.begincatch(ptr %r.exception, ptr %other)
  %second = load i32, ptr %other
  %total = add i32 %second, %carried
  call void @llvm.eh.endcatch()
  br label %done
pass:
  resume { ptr, i32 } %r
done:
  %result = phi i32 [ 0, %entry ], [ %total, %on.unsigned ]
  ret i32 %result
}
