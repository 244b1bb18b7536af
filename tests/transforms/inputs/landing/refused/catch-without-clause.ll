; A pad with only `cleanup` begins a catch.
define i32 @test(i32 %kind) personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @throw(i32 %kind) to label %done unwind label %pad
pad:
  %p = landingpad { ptr, i32 } cleanup
  %p.exception = extractvalue { ptr, i32 } %p, 0
  %p.selector = extractvalue { ptr, i32 } %p, 1
  call void @llvm.eh.begincatch(ptr %p.exception, ptr null)
  call void @llvm.eh.endcatch()
  br label %done
done:
  ret i32 0
}
