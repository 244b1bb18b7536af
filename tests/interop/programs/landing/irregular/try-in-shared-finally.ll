; A `finally` that both paths share holds a try, whose catch must go on in the right one.
;> 7 -> 0
;> 7 escapes
;> 7 escapes
;> 7 escapes
define i32 @test(i32 %kind) personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @throw(i32 %kind) to label %quiet unwind label %pad
quiet:
  br label %finally
pad:
  landingpad { ptr, i32 } cleanup
  br label %finally
finally:
  %is.unwinding = phi i1 [ 0, %quiet ], [ 1, %pad ]
  invoke void @throw(i32 1) to label %onwards unwind label %inner
inner:
  landingpad { ptr, i32 } catch ptr null
  call void @llvm.eh.begincatch(ptr null, ptr null)
  call i32 @say(i32 7)
  call void @llvm.eh.endcatch()
  br label %onwards
onwards:
  br i1 %is.unwinding, label %pass, label %done
pass:
  resume { ptr, i32 } undef
done:
  ret i32 0
}
