; The result of one invoke reaches the pad of the next, in a loop.
;> 0 -> 0
;> 0 1 -> 1
;> 0 1 2 -> 2
;> 0 1 2 3 -> 3
define i32 @test(i32 %kind) personality ptr @__CxxFrameHandler3 {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %more ]
  %said = invoke i32 @say(i32 %i) to label %check unwind label %pad
check:
  %is.last = icmp eq i32 %said, %kind
  %what = zext i1 %is.last to i32
  invoke void @throw(i32 %what) to label %more unwind label %pad
more:
  %next = add i32 %said, 1
  br label %loop
pad:
  %value = phi i32 [ -1, %loop ], [ %said, %check ]
  %p = landingpad { ptr, i32 } catch ptr null
  %p.exception = extractvalue { ptr, i32 } %p, 0
  %p.selector = extractvalue { ptr, i32 } %p, 1
  call void @llvm.eh.begincatch(ptr %p.exception, ptr null)
  call void @llvm.eh.endcatch()
  ret i32 %value
}
