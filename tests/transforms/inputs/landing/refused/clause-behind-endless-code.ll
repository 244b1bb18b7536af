; Nothing says where the __except block of the clause starts.
define i32 @test(i32 %kind) personality ptr @__C_specific_handler {
entry:
  invoke void @raise(i32 %kind) to label %done unwind label %pad
pad:
  %p = landingpad { ptr, i32 } cleanup catch ptr @filter
  call i32 @say(i32 1)
  unreachable
done:
  ret i32 0
}
