; A cleanup's invokes unwind to a pad that terminates.
;> -> 0
;> 5 6 -> 1
;> 5 6 escapes
;> 5 6 escapes
define i32 @test(i32 %kind) personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @throw(i32 %kind) to label %done unwind label %pad
pad:
  %p = landingpad { ptr, i32 } cleanup catch ptr @int
  %p.exception = extractvalue { ptr, i32 } %p, 0
  %p.selector = extractvalue { ptr, i32 } %p, 1
  call i32 @say(i32 5)
  invoke void @throw(i32 0) to label %more unwind label %terminate
more:
  call i32 @say(i32 6)
  invoke void @throw(i32 0) to label %dispatch unwind label %terminate
dispatch:
  %id.1 = call i32 @llvm.eh.typeid.for.p0(ptr @int)
  %is.1 = icmp eq i32 %p.selector, %id.1
  br i1 %is.1, label %on.int, label %pass
on.int:
  call void @llvm.eh.begincatch(ptr %p.exception, ptr null)
  call void @llvm.eh.endcatch()
  ret i32 1
terminate:
  %q = landingpad { ptr, i32 } catch ptr null
  call void @exit(i32 9)
  unreachable
pass:
  resume { ptr, i32 } %p
done:
  ret i32 0
}
