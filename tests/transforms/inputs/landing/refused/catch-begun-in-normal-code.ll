; No exception has landed at the begincatch, so the pad has no catch to end.
define i32 @test(i32 %kind) personality ptr @__CxxFrameHandler3 {
entry:
  call void @llvm.eh.begincatch(ptr null, ptr null)
  invoke void @throw(i32 %kind) to label %done unwind label %pad
pad:
  %p = landingpad { ptr, i32 } cleanup
  call void @llvm.eh.endcatch()
  invoke void @throw(i32 %kind) to label %done unwind label %pad
done:
  ret i32 0
}
