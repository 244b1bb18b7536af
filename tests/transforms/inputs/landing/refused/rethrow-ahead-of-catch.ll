; A call that only a matching exception reaches comes ahead of begincatch, and its callee rethrows.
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

define void @again() {
  call void @_CxxThrowException(ptr null, ptr null)
  unreachable
}
