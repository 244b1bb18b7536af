; An SEH chain of three catchpads, one with the three arguments of C++. A catch raises what the next
; would take, and that goes past it.
;> -> 0
;> 1 escapes
;> -> 2
;> -> 3
define i32 @test(i32 %kind) personality ptr @SEH {
entry:
  invoke void @raise(i32 %kind) to label %done unwind label %first
first:
  %a = catchpad [ptr @filter.1, i32 0, ptr null] to label %on.one unwind label %second
second:
  %b = catchpad [ptr @filter.2] to label %on.two unwind label %third
third:
  %c = catchpad [] to label %on.any unwind label %end
on.one:
  call i32 @say(i32 1)
  invoke void @raise(i32 2) to label %leave unwind label %end
leave:
  catchret %a to label %done
on.two:
  catchret %b to label %done
on.any:
  catchret %c to label %done
end:
  catchendpad unwind to caller
done:
  %result = phi i32 [ 0, %entry ], [ 1, %leave ], [ 2, %on.two ], [ 3, %on.any ]
  ret i32 %result
}
