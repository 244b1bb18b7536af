; A value is chosen by a test, ahead of the catch that uses it.
;> -> 0
;> 1 -> 1
;> 2 -> 2
;> 2 -> 2
define i32 @test(i32 %kind) personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @throw(i32 %kind) to label %done unwind label %pad
pad:
  %p = landingpad { ptr, i32 } catch ptr @int catch ptr null
  %p.exception = extractvalue { ptr, i32 } %p, 0
  %p.selector = extractvalue { ptr, i32 } %p, 1
  %int = call i32 @llvm.eh.typeid.for.p0(ptr @int)
  %is.int = icmp eq i32 %p.selector, %int
  %value = select i1 %is.int, i32 1, i32 2
  call void @llvm.eh.begincatch(ptr %p.exception, ptr null)
  call i32 @say(i32 %value)
  call void @llvm.eh.endcatch()
  ret i32 %value
done:
  ret i32 0
}
