; A pad that ends the program needs no begincatch.
;> -> 0
;> -> 1
;> -> 2
define i32 @test(i32 %kind) personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @throw(i32 %kind) to label %done unwind label %pad
pad:
  %p = landingpad { ptr, i32 } catch ptr @int catch ptr null
  %p.exception = extractvalue { ptr, i32 } %p, 0
  %p.selector = extractvalue { ptr, i32 } %p, 1
  %id.1 = call i32 @llvm.eh.typeid.for.p0(ptr @int)
  %is.1 = icmp eq i32 %p.selector, %id.1
  br i1 %is.1, label %on.int, label %terminate
on.int:
  call void @llvm.eh.begincatch(ptr %p.exception, ptr null)
  call void @llvm.eh.endcatch()
  ret i32 1
terminate:
  call i32 (ptr, ...) @printf(ptr @result.text, i32 %kind)
  call void @exit(i32 0)
  unreachable
done:
  ret i32 0
}
