; Inlining has repeated a clause and its test, with a cleanup in between.
;> -> 0
;> -> 1
;> 5 -> 3
;> 5 escapes
define i32 @test(i32 %kind) personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @throw(i32 %kind) to label %done unwind label %pad
pad:
  %p = landingpad { ptr, i32 } cleanup catch ptr @int catch ptr @int catch ptr @unsigned
  %p.exception = extractvalue { ptr, i32 } %p, 0
  %p.selector = extractvalue { ptr, i32 } %p, 1
  %id.1 = call i32 @llvm.eh.typeid.for.p0(ptr @int)
  %is.1 = icmp eq i32 %p.selector, %id.1
  br i1 %is.1, label %first, label %drop
drop:
  call i32 @say(i32 5)
  %id.2 = call i32 @llvm.eh.typeid.for.p0(ptr @int)
  %is.2 = icmp eq i32 %p.selector, %id.2
  br i1 %is.2, label %second, label %more
more:
  %id.3 = call i32 @llvm.eh.typeid.for.p0(ptr @unsigned)
  %is.3 = icmp eq i32 %p.selector, %id.3
  br i1 %is.3, label %third, label %pass
first:
  call void @llvm.eh.begincatch(ptr %p.exception, ptr null)
  call void @llvm.eh.endcatch()
  ret i32 1
second:
  call void @llvm.eh.begincatch(ptr %p.exception, ptr null)
  call void @llvm.eh.endcatch()
  ret i32 2
third:
  call void @llvm.eh.begincatch(ptr %p.exception, ptr null)
  call void @llvm.eh.endcatch()
  ret i32 3
pass:
  resume { ptr, i32 } %p
done:
  ret i32 0
}
