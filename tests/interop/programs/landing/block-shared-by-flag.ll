; One copy of a `finally` serves both paths, and a flag says how to go on.
;> 10 -> 0
;> 20 -> 1
;> 20 escapes
;> 20 escapes
define i32 @test(i32 %kind) personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @throw(i32 %kind) to label %quiet unwind label %pad
quiet:
  br label %finally
pad:
  %p = landingpad { ptr, i32 } cleanup catch ptr @int
  br label %finally
finally:
  %is.unwinding = phi i1 [ 0, %quiet ], [ 1, %pad ]
  %mark = phi i32 [ 10, %quiet ], [ 20, %pad ]
  %q = phi { ptr, i32 } [ undef, %quiet ], [ %p, %pad ]
  call i32 @say(i32 %mark)
  br i1 %is.unwinding, label %dispatch, label %done
dispatch:
  %q.exception = extractvalue { ptr, i32 } %q, 0
  %q.selector = extractvalue { ptr, i32 } %q, 1
  %id.1 = call i32 @llvm.eh.typeid.for.p0(ptr @int)
  %is.1 = icmp eq i32 %q.selector, %id.1
  br i1 %is.1, label %on.int, label %pass
on.int:
  call void @llvm.eh.begincatch(ptr %q.exception, ptr null)
  call void @llvm.eh.endcatch()
  ret i32 1
pass:
  resume { ptr, i32 } %q
done:
  ret i32 0
}
