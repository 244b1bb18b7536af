; A cleanup loops, branches and switches before the test.
;> -> 0
;> 0 8 -> 1
;> 0 1 9 escapes
;> 0 1 2 7 escapes
define i32 @test(i32 %kind) personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @throw(i32 %kind) to label %done unwind label %pad
pad:
  %p = landingpad { ptr, i32 } cleanup catch ptr @int
  %p.exception = extractvalue { ptr, i32 } %p, 0
  %p.selector = extractvalue { ptr, i32 } %p, 1
  br label %loop
loop:
  %i = phi i32 [ 0, %pad ], [ %next, %loop ]
  call i32 @say(i32 %i)
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %kind
  br i1 %more, label %loop, label %choose
choose:
  switch i32 %next, label %other [ i32 1, label %one i32 2, label %two ]
one:
  call i32 @say(i32 8)
  br label %dispatch
two:
  call i32 @say(i32 9)
  br label %dispatch
other:
  call i32 @say(i32 7)
  br label %dispatch
dispatch:
  %id.1 = call i32 @llvm.eh.typeid.for.p0(ptr @int)
  %is.1 = icmp eq i32 %p.selector, %id.1
  br i1 %is.1, label %on.int, label %pass
on.int:
  call void @llvm.eh.begincatch(ptr %p.exception, ptr null)
  call void @llvm.eh.endcatch()
  ret i32 %next
pass:
  resume { ptr, i32 } %p
done:
  ret i32 0
}
