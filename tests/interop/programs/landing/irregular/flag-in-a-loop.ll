; A `finally` that both paths share lies in a loop, so only the flag keeps unwinding out of it.
;> 0 1 -> 0
;> 0 1 escapes
;> 0 1 escapes
;> 0 1 escapes
define i32 @test(i32 %kind) personality ptr @__CxxFrameHandler3 {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %again ]
  %thrown = mul i32 %i, %kind
  invoke void @throw(i32 %thrown) to label %quiet unwind label %pad
quiet:
  br label %finally
pad:
  %p = landingpad { ptr, i32 } cleanup
  br label %finally
finally:
  %how = phi i32 [ 0, %quiet ], [ 1, %pad ]
  call i32 @say(i32 %i)
  %is.unwinding = icmp ne i32 %how, 0
  br i1 %is.unwinding, label %pass, label %again
again:
  %next = add i32 %i, 1
  %is.done = icmp eq i32 %next, 2
  br i1 %is.done, label %done, label %loop
pass:
  resume { ptr, i32 } undef
done:
  ret i32 0
}
