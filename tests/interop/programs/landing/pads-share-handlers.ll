; Two pads meet at one test, and one has a cleanup and a catch of its own.
;> -> 101
;> 5 -> 102
;> -> 2
;> 5 escapes
define i32 @test(i32 %kind) personality ptr @__CxxFrameHandler3 {
entry:
  %object = alloca i32
  invoke void @throw(i32 %kind) to label %next unwind label %inner
next:
  invoke void @throw(i32 1) to label %done unwind label %outer
inner:
  %p = landingpad { ptr, i32 } cleanup catch ptr @unsigned catch ptr @int
  %p.exception = extractvalue { ptr, i32 } %p, 0
  %p.selector = extractvalue { ptr, i32 } %p, 1
  %id.1 = call i32 @llvm.eh.typeid.for.p0(ptr @unsigned)
  %is.1 = icmp eq i32 %p.selector, %id.1
  br i1 %is.1, label %on.unsigned, label %drop
drop:
  call i32 @say(i32 5)
  br label %dispatch
outer:
  %q = landingpad { ptr, i32 } catch ptr @int
  %q.exception = extractvalue { ptr, i32 } %q, 0
  %q.selector = extractvalue { ptr, i32 } %q, 1
  br label %dispatch
dispatch:
  %from = phi i32 [ 2, %drop ], [ 1, %outer ]
  %r = phi { ptr, i32 } [ %p, %drop ], [ %q, %outer ]
  %r.exception = extractvalue { ptr, i32 } %r, 0
  %r.selector = extractvalue { ptr, i32 } %r, 1
  %id.2 = call i32 @llvm.eh.typeid.for.p0(ptr @int)
  %is.2 = icmp eq i32 %r.selector, %id.2
  br i1 %is.2, label %on.int, label %pass
on.int:
  call void @llvm.eh.begincatch(ptr %r.exception, ptr %object)
  %value = load i32, ptr %object
  %sum = add i32 %value, %from
  call void @llvm.eh.endcatch()
  ret i32 %sum
on.unsigned:
  call void @llvm.eh.begincatch(ptr %p.exception, ptr null)
  call void @llvm.eh.endcatch()
  ret i32 2
pass:
  resume { ptr, i32 } %r
done:
  ret i32 0
}
