; The endcatch of an inner catch leads to normal code, while the outer catch is still open.
;> -> 0
;> 3 escapes
;> 3 escapes
;> 3 escapes
define i32 @test(i32 %kind) personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @throw(i32 %kind) to label %next unwind label %outer
next:
  invoke void @throw(i32 %kind) to label %done unwind label %pad
outer:
  %o = landingpad { ptr, i32 } cleanup
  br label %drop
pad:
  %p = landingpad { ptr, i32 } cleanup catch ptr @int catch ptr @unsigned
  %p.exception = extractvalue { ptr, i32 } %p, 0
  %p.selector = extractvalue { ptr, i32 } %p, 1
  call i32 @say(i32 1)
  %id.1 = call i32 @llvm.eh.typeid.for.p0(ptr @int)
  %is.1 = icmp eq i32 %p.selector, %id.1
  br i1 %is.1, label %on.int, label %more
more:
  %id.2 = call i32 @llvm.eh.typeid.for.p0(ptr @unsigned)
  %is.2 = icmp eq i32 %p.selector, %id.2
  br i1 %is.2, label %on.unsigned, label %drop
on.int:
  call void @llvm.eh.begincatch(ptr %p.exception, ptr null)
  invoke void @throw(i32 %kind) to label %end unwind label %inner
inner:
  %q = landingpad { ptr, i32 } cleanup catch ptr @unsigned
  %q.exception = extractvalue { ptr, i32 } %q, 0
  %q.selector = extractvalue { ptr, i32 } %q, 1
  %id.3 = call i32 @llvm.eh.typeid.for.p0(ptr @unsigned)
  %is.3 = icmp eq i32 %q.selector, %id.3
  br i1 %is.3, label %again, label %leave
again:
  call void @llvm.eh.begincatch(ptr %q.exception, ptr null)
  br label %end
leave:
  call i32 @say(i32 2)
  call void @llvm.eh.endcatch()
  br label %drop
end:
  call void @llvm.eh.endcatch()
  br label %done
on.unsigned:
  call void @llvm.eh.begincatch(ptr %p.exception, ptr null)
  call void @llvm.eh.endcatch()
  br label %done
drop:
  %r = phi { ptr, i32 } [ %o, %outer ], [ %p, %more ], [ %q, %leave ]
  call i32 @say(i32 3)
  resume { ptr, i32 } %r
done:
  invoke void @throw(i32 0) to label %last unwind label %pad
last:
  ret i32 0
}
