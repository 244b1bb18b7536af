; End pads of 2015: a chain that goes on after `[]`, and the block that landing pads had resumed in.
;> -> 0
;> -> 1
;> -> 2
;> -> 2
define i32 @test(i32 %kind) personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @throw(i32 %kind) to label %done unwind label %first
eh.resume:
  resume { ptr, i32 } undef
first:
  %a = catchpad [ptr @int, i32 0, ptr null] to label %on.int unwind label %second
second:
  %b = catchpad [] to label %on.any unwind label %third
third:
  %c = catchpad [] to label %never unwind label %end
on.int:
  catchret %a to label %done
on.any:
  catchret %b to label %done
never:
  catchret %c to label %done
end:
  catchendpad unwind to caller
done:
  %result = phi i32 [ 0, %entry ], [ 1, %on.int ], [ 2, %on.any ], [ 3, %never ]
  ret i32 %result
}
