; A catch starts at its pad, and unwinds to that pad again.
define i32 @test(i32 %kind) personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @throw(i32 %kind) to label %done unwind label %pad
pad:
  %p = landingpad { ptr, i32 } catch ptr @int
  invoke void @throw(i32 %kind) to label %never unwind label %pad
never:
  unreachable
done:
  ret i32 0
}
