; The callee of a call ahead of begincatch rethrows only once a catch of its own has ended.
define i32 @test(i32 %kind) personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @throw(i32 %kind) to label %done unwind label %pad
pad:
  %p = landingpad { ptr, i32 } catch ptr @int
  %p.exception = extractvalue { ptr, i32 } %p, 0
  call void @again()
  call void @llvm.eh.begincatch(ptr %p.exception, ptr null)
  call void @llvm.eh.endcatch()
  br label %done
done:
  ret i32 0
}

define void @again() personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @throw(i32 1) to label %done unwind label %try
try:
  %s = catchswitch within none [label %catch] unwind to caller
catch:
  %c = catchpad within %s [ptr null, i32 64, ptr null]
  catchret from %c to label %caught
caught:
  call void @_CxxThrowException(ptr null, ptr null)
  unreachable
done:
  ret void
}
