; The pad is entered only for its clauses, so the last one needs no test.
;> -> 0
;> -> 1
;> -> 200
;> escapes
define i32 @test(i32 %kind) personality ptr @__CxxFrameHandler3 {
entry:
  %object = alloca i32
  invoke void @throw(i32 %kind) to label %done unwind label %pad
pad:
  %p = landingpad { ptr, i32 } catch ptr @int catch ptr @unsigned
  %p.exception = extractvalue { ptr, i32 } %p, 0
  %p.selector = extractvalue { ptr, i32 } %p, 1
  %id.1 = call i32 @llvm.eh.typeid.for.p0(ptr @int)
  %is.1 = icmp eq i32 %p.selector, %id.1
  br i1 %is.1, label %on.int, label %on.unsigned
on.int:
  call void @llvm.eh.begincatch(ptr %p.exception, ptr null)
  call void @llvm.eh.endcatch()
  ret i32 1
on.unsigned:
  call void @llvm.eh.begincatch(ptr %p.exception, ptr %object)
  %value = load i32, ptr %object
  call void @llvm.eh.endcatch()
  ret i32 %value
done:
  ret i32 0
}
