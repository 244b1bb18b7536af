define i32 @test(i32 %kind) personality ptr @__C_specific_handler {
entry:
  invoke void @raise(i32 %kind) to label %done unwind label %pad
pad:
  %p = landingpad { ptr, i32 } cleanup
  %0 = call ptr (...) @llvm.eh.actions(i32 0, ptr @finally)
  indirectbr ptr %0, []
done:
  ret i32 0
}
