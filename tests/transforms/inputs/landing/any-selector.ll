; The test defines @selector.
define void @test() personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @throw(i32 1) to label %done unwind label %pad
pad:
  landingpad { ptr, i32 } catch ptr @selector
  call void @llvm.eh.begincatch(ptr null, ptr null)
  call void @llvm.eh.endcatch()
  br label %done
done:
  ret void
}
