; A filter clause is skipped, and so is the test for it that clang writes.
;> -> 0
;> -> 1
;> 5 escapes
;> 5 escapes
define i32 @test(i32 %kind) personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @throw(i32 %kind) to label %done unwind label %pad
pad:
  %p = landingpad { ptr, i32 } cleanup catch ptr @int filter [1 x ptr] [ptr @long]
  %p.exception = extractvalue { ptr, i32 } %p, 0
  %p.selector = extractvalue { ptr, i32 } %p, 1
  %id.1 = call i32 @llvm.eh.typeid.for.p0(ptr @int)
  %is.1 = icmp eq i32 %p.selector, %id.1
  br i1 %is.1, label %on.int, label %drop
drop:
  call i32 @say(i32 5)
  %is.unexpected = icmp slt i32 %p.selector, 0
  br i1 %is.unexpected, label %unexpected, label %pass
unexpected:
  call void @exit(i32 9)
  unreachable
on.int:
  call void @llvm.eh.begincatch(ptr %p.exception, ptr null)
  call void @llvm.eh.endcatch()
  ret i32 1
pass:
  resume { ptr, i32 } %p
done:
  ret i32 0
}
