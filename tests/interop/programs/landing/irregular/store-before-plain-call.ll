; In end-pad form a plain call in a catch goes to the outer try, which sees what the catch stored.
;> -> 3
;> -> 2
;> -> 2
;> -> 2
define i32 @test(i32 %kind) personality ptr @__CxxFrameHandler3 {
entry:
  %x = alloca i32
  store i32 1, ptr %x
  invoke void @throw(i32 1) to label %done unwind label %inner
inner:
  %a = catchpad [ptr @int, i32 0, ptr null] to label %body unwind label %inner.end
body:
  store i32 2, ptr %x
  call void @throw(i32 %kind)
  store i32 3, ptr %x
  catchret %a to label %done
inner.end:
  catchendpad unwind label %outer
outer:
  %b = catchpad [ptr null, i32 64, ptr null] to label %caught unwind label %outer.end
caught:
  catchret %b to label %done
outer.end:
  catchendpad unwind to caller
done:
  %result = load i32, ptr %x
  ret i32 %result
}
