; The clauses name int first, and the tests unsigned.
;> -> 0
;> 1 6 -> 0
;> 5 -> 0
;> 1 escapes
define i32 @test(i32 %kind) personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @throw(i32 %kind) to label %done unwind label %pad
pad:
  %p = landingpad { ptr, i32 } cleanup catch ptr @int catch ptr @unsigned
  %p.exception = extractvalue { ptr, i32 } %p, 0
  %p.selector = extractvalue { ptr, i32 } %p, 1
  %id.1 = call i32 @llvm.eh.typeid.for.p0(ptr @unsigned)
  %is.1 = icmp eq i32 %p.selector, %id.1
  br i1 %is.1, label %first, label %drop
drop:
  call i32 @say(i32 1)
  %id.2 = call i32 @llvm.eh.typeid.for.p0(ptr @int)
  %is.2 = icmp eq i32 %p.selector, %id.2
  br i1 %is.2, label %second, label %pass
first:
  call void @llvm.eh.begincatch(ptr %p.exception, ptr null)
  call i32 @say(i32 5)
  call void @llvm.eh.endcatch()
  br label %done
second:
  call void @llvm.eh.begincatch(ptr %p.exception, ptr null)
  call i32 @say(i32 6)
  call void @llvm.eh.endcatch()
  br label %done
pass:
  resume { ptr, i32 } %p
done:
  ret i32 0
}
