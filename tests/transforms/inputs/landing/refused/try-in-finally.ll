; An SEH cleanup takes what it raises, and goes on.
define i32 @test(i32 %kind) personality ptr @__C_specific_handler {
entry:
  invoke void @raise(i32 %kind) to label %done unwind label %pad
pad:
  %p = landingpad { ptr, i32 } cleanup
  invoke void @raise(i32 %kind) to label %pass unwind label %inner
inner:
  landingpad { ptr, i32 } catch ptr null
  br label %pass
pass:
  resume { ptr, i32 } %p
done:
  ret i32 0
}
