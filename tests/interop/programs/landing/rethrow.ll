; A catch-all rethrows to an outer try of the same function.
;> -> 0
;> 9 5 -> 100
;> 9 5 escapes
;> 9 5 escapes
define i32 @test(i32 %kind) personality ptr @__CxxFrameHandler3 {
entry:
  %object = alloca i32
  invoke void @throw(i32 %kind) to label %done unwind label %pad
pad:
  %p = landingpad { ptr, i32 } catch ptr null
  %p.exception = extractvalue { ptr, i32 } %p, 0
  %p.selector = extractvalue { ptr, i32 } %p, 1
  call void @llvm.eh.begincatch(ptr %p.exception, ptr null)
  call i32 @say(i32 9)
  invoke x86_stdcallcc void @_CxxThrowException(ptr null, ptr null) to label %never unwind label %outer
never:
  unreachable
outer:
  %q = landingpad { ptr, i32 } cleanup catch ptr @int
  %q.exception = extractvalue { ptr, i32 } %q, 0
  %q.selector = extractvalue { ptr, i32 } %q, 1
  call void @llvm.eh.endcatch()
  call i32 @say(i32 5)
  %id.1 = call i32 @llvm.eh.typeid.for.p0(ptr @int)
  %is.1 = icmp eq i32 %q.selector, %id.1
  br i1 %is.1, label %on.int, label %pass
on.int:
  call void @llvm.eh.begincatch(ptr %q.exception, ptr %object)
  %value = load i32, ptr %object
  call void @llvm.eh.endcatch()
  ret i32 %value
pass:
  resume { ptr, i32 } %q
done:
  ret i32 0
}
