; A catch that is still open makes a tail call.
define i32 @test(i32 %kind) personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @throw(i32 %kind) to label %done unwind label %pad
pad:
  landingpad { ptr, i32 } catch ptr null
  br label %catch
catch:
  call void @llvm.eh.begincatch(ptr null, ptr null)
  %result = musttail call i32 @say(i32 1)
  ret i32 %result
done:
  ret i32 0
}
