; The `throw;` that @test reaches ahead of its begincatch stands in a catch of the callee, behind
; an inner catch. It gets the callee's own exception, so it is no reason to refuse.
define void @callee() personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @throw(i32 1) to label %done unwind label %outer
outer:
  %p = landingpad { ptr, i32 } catch ptr null
  call void @llvm.eh.begincatch(ptr null, ptr null)
  invoke void @throw(i32 2) to label %again unwind label %inner
inner:
  %q = landingpad { ptr, i32 } catch ptr null
  call void @llvm.eh.begincatch(ptr null, ptr null)
  call void @llvm.eh.endcatch()
  br label %again
again:
  call void @_CxxThrowException(ptr null, ptr null)
  unreachable
done:
  ret void
}

define void @test() personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @throw(i32 1) to label %done unwind label %pad
pad:
  %p = landingpad { ptr, i32 } catch ptr @int
  call void @callee()
  call void @llvm.eh.begincatch(ptr null, ptr null)
  call void @llvm.eh.endcatch()
  br label %done
done:
  ret void
}
