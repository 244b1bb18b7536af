; Memory from an alloca in a catch is read after the catch, once other calls have used the stack.
;> -> 0
;> 9 0 9 1 -> 0
;> 9 0 9 1 -> 0
;> 9 0 9 1 -> 0
define i32 @test(i32 %kind) personality ptr @__CxxFrameHandler3 {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ 1, %ended ]
  invoke void @throw(i32 %kind) to label %done unwind label %pad
pad:
  landingpad { ptr, i32 } catch ptr null
  call void @llvm.eh.begincatch(ptr null, ptr null)
  %memory = alloca i32
  store volatile i32 %i, ptr %memory
  call void @llvm.eh.endcatch()
  br label %ended
ended:
  call i32 @say(i32 9)
  %kept = load volatile i32, ptr %memory
  call i32 @say(i32 %kept)
  %is.first = icmp eq i32 %i, 0
  br i1 %is.first, label %loop, label %done
done:
  ret i32 0
}
