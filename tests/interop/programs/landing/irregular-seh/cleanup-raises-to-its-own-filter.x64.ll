; Only what the cleanup raises is offered to the filter. The same code from the body passes it.
; On x86 Wine passes over the scope just outside a cleanup that raises.
;> -> 0
;> 5 escapes
;> 5 -> 1
;> 5 escapes
define i32 @test(i32 %kind) personality ptr @SEH {
entry:
  invoke void @raise(i32 %kind) to label %done unwind label %pad
pad:
  %p = landingpad { ptr, i32 } cleanup
  call i32 @say(i32 5)
  %is.two = icmp eq i32 %kind, 2
  %code = zext i1 %is.two to i32
  invoke void @raise(i32 %code) to label %pass unwind label %inner
inner:
  landingpad { ptr, i32 } catch ptr @filter.1
  ret i32 1
pass:
  resume { ptr, i32 } %p
done:
  ret i32 0
}
