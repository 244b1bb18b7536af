; The type id is computed once, in the entry block.
;> -> 0
;> -> 1
;> escapes
;> escapes
define i32 @test(i32 %kind) personality ptr @__CxxFrameHandler3 {
entry:
  %int = call i32 @llvm.eh.typeid.for.p0(ptr @int)
  invoke void @throw(i32 %kind) to label %done unwind label %pad
pad:
  %p = landingpad { ptr, i32 } catch ptr @int
  %p.exception = extractvalue { ptr, i32 } %p, 0
  %p.selector = extractvalue { ptr, i32 } %p, 1
  %is.int = icmp eq i32 %p.selector, %int
  br i1 %is.int, label %on.int, label %pass
on.int:
  call void @llvm.eh.begincatch(ptr %p.exception, ptr null)
  call void @llvm.eh.endcatch()
  ret i32 1
pass:
  resume { ptr, i32 } %p
done:
  ret i32 0
}
