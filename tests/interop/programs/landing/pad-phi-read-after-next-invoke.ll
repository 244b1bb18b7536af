; A pad's phi keeps its value while a later invoke prepares the next one.
;> -> 0
;> -> 5
;> escapes
;> escapes
define i32 @test(i32 %kind) personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @throw(i32 %kind) to label %done unwind label %pad
pad:
  %a = phi i32 [ 5, %entry ], [ 6, %again ]
  %p = landingpad { ptr, i32 } catch ptr @int
  %p.exception = extractvalue { ptr, i32 } %p, 0
  %p.selector = extractvalue { ptr, i32 } %p, 1
  %id.1 = call i32 @llvm.eh.typeid.for.p0(ptr @int)
  %is.1 = icmp eq i32 %p.selector, %id.1
  br i1 %is.1, label %on.int, label %pass
on.int:
  call void @llvm.eh.begincatch(ptr %p.exception, ptr null)
  call void @llvm.eh.endcatch()
  br label %again
again:
  invoke void @throw(i32 0) to label %last unwind label %pad
last:
  ret i32 %a
pass:
  resume { ptr, i32 } %p
done:
  ret i32 0
}
