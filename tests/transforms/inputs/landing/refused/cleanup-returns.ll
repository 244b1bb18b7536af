; A cleanup swallows the exception.
define i32 @test(i32 %kind) personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @throw(i32 %kind) to label %done unwind label %pad
pad:
  %p = landingpad { ptr, i32 } cleanup
  %p.exception = extractvalue { ptr, i32 } %p, 0
  %p.selector = extractvalue { ptr, i32 } %p, 1
  call i32 @say(i32 1)
  ret i32 1
done:
  ret i32 0
}
