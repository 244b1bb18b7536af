; A catch with nothing outside it rethrows by a call, and never ends.
;> -> 0
;> 9 escapes
;> 9 escapes
;> 9 escapes
define i32 @test(i32 %kind) personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @throw(i32 %kind) to label %done unwind label %pad
pad:
  %p = landingpad { ptr, i32 } catch ptr null
  %p.exception = extractvalue { ptr, i32 } %p, 0
  %p.selector = extractvalue { ptr, i32 } %p, 1
  call void @llvm.eh.begincatch(ptr %p.exception, ptr null)
  call i32 @say(i32 9)
  call x86_stdcallcc void @_CxxThrowException(ptr null, ptr null)
  unreachable
done:
  ret i32 0
}
