; A try inside a catch goes on in that catch.
;> 7 6 -> 100
;> 7 6 -> 101
;> 7 6 -> 300
;> 7 6 5 escapes
define i32 @test(i32 %kind) personality ptr @__CxxFrameHandler3 {
entry:
  %object = alloca i32
  %other = alloca i32
  invoke void @throw(i32 1) to label %never unwind label %pad
never:
  unreachable
pad:
  %p = landingpad { ptr, i32 } cleanup catch ptr @int
  %p.exception = extractvalue { ptr, i32 } %p, 0
  %p.selector = extractvalue { ptr, i32 } %p, 1
  %id.1 = call i32 @llvm.eh.typeid.for.p0(ptr @int)
  %is.1 = icmp eq i32 %p.selector, %id.1
  br i1 %is.1, label %on.int, label %drop
on.int:
  call void @llvm.eh.begincatch(ptr %p.exception, ptr %object)
  call i32 @say(i32 7)
  invoke void @throw(i32 %kind) to label %after unwind label %inner
inner:
  %q = landingpad { ptr, i32 } cleanup catch ptr @int catch ptr @unsigned
  %q.exception = extractvalue { ptr, i32 } %q, 0
  %q.selector = extractvalue { ptr, i32 } %q, 1
  %id.2 = call i32 @llvm.eh.typeid.for.p0(ptr @int)
  %is.2 = icmp eq i32 %q.selector, %id.2
  br i1 %is.2, label %again, label %more
more:
  %id.3 = call i32 @llvm.eh.typeid.for.p0(ptr @unsigned)
  %is.3 = icmp eq i32 %q.selector, %id.3
  br i1 %is.3, label %on.unsigned, label %leave
again:
  call void @llvm.eh.begincatch(ptr %q.exception, ptr null)
  call void @llvm.eh.endcatch()
  br label %after
on.unsigned:
  call void @llvm.eh.begincatch(ptr %q.exception, ptr %other)
  %second = load i32, ptr %other
  call void @llvm.eh.endcatch()
  br label %after
leave:
  call i32 @say(i32 6)
  call void @llvm.eh.endcatch()
  br label %drop
after:
  %extra = phi i32 [ 0, %on.int ], [ 1, %again ], [ %second, %on.unsigned ]
  call i32 @say(i32 6)
  %value = load i32, ptr %object
  %sum = add i32 %value, %extra
  call void @llvm.eh.endcatch()
  ret i32 %sum
drop:
  %r = phi { ptr, i32 } [ %p, %pad ], [ %q, %leave ]
  call i32 @say(i32 5)
  resume { ptr, i32 } %r
}
