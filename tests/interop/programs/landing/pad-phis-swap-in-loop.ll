; The phis of a pad swap, each time round a loop that goes through the catch.
;> -> 0
;> 2 1 1 2 2 1 -> 2
;> escapes
;> escapes
define i32 @test(i32 %kind) personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @throw(i32 %kind) to label %done unwind label %pad
pad:
  %a = phi i32 [ 2, %entry ], [ %b, %again ]
  %b = phi i32 [ 1, %entry ], [ %a, %again ]
  %i = phi i32 [ 0, %entry ], [ %next, %again ]
  %p = landingpad { ptr, i32 } catch ptr @int
  %p.exception = extractvalue { ptr, i32 } %p, 0
  %p.selector = extractvalue { ptr, i32 } %p, 1
  %id.1 = call i32 @llvm.eh.typeid.for.p0(ptr @int)
  %is.1 = icmp eq i32 %p.selector, %id.1
  br i1 %is.1, label %on.int, label %pass
on.int:
  call void @llvm.eh.begincatch(ptr %p.exception, ptr null)
  call i32 @say(i32 %a)
  call i32 @say(i32 %b)
  %next = add i32 %i, 1
  call void @llvm.eh.endcatch()
  br label %check
check:
  %more = icmp slt i32 %next, 3
  br i1 %more, label %again, label %last
again:
  invoke void @throw(i32 1) to label %done unwind label %pad
last:
  ret i32 %a
pass:
  resume { ptr, i32 } %p
done:
  ret i32 0
}
