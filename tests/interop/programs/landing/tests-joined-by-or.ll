; Two clauses share a catch, which tells them apart with a select.
;> -> 0
;> -> 10
;> escapes
;> -> 30
define i32 @test(i32 %kind) personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @throw(i32 %kind) to label %done unwind label %pad
pad:
  %p = landingpad { ptr, i32 } catch ptr @int catch ptr @long
  %p.exception = extractvalue { ptr, i32 } %p, 0
  %p.selector = extractvalue { ptr, i32 } %p, 1
  %int = call i32 @llvm.eh.typeid.for.p0(ptr @int)
  %long = call i32 @llvm.eh.typeid.for.p0(ptr @long)
  %is.int = icmp eq i32 %p.selector, %int
  %is.long = icmp eq i32 %p.selector, %long
  %is.either = or i1 %is.int, %is.long
  br i1 %is.either, label %on.either, label %pass
on.either:
  call void @llvm.eh.begincatch(ptr %p.exception, ptr null)
  %value = select i1 %is.int, i32 10, i32 30
  call void @llvm.eh.endcatch()
  ret i32 %value
pass:
  resume { ptr, i32 } %p
done:
  ret i32 0
}
