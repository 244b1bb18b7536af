; Two catches share code that holds a try.
;> -> 0
;> 1 3 escapes
;> 2 3 escapes
;> 2 3 escapes
define i32 @test(i32 %kind) personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @throw(i32 %kind) to label %done unwind label %pad
pad:
  %p = landingpad { ptr, i32 } catch ptr @int catch ptr null
  %p.e = extractvalue { ptr, i32 } %p, 0
  %p.s = extractvalue { ptr, i32 } %p, 1
  %a.id = call i32 @llvm.eh.typeid.for.p0(ptr @int)
  %a = icmp eq i32 %p.s, %a.id
  br i1 %a, label %on, label %other
on:
  call void @llvm.eh.begincatch(ptr %p.e, ptr null)
  call i32 @say(i32 1)
  br label %both
other:
  call void @llvm.eh.begincatch(ptr %p.e, ptr null)
  call i32 @say(i32 2)
  br label %both
both:
  invoke void @throw(i32 3) to label %re unwind label %inner
inner:
  %q = landingpad { ptr, i32 } catch ptr null
  %q.e = extractvalue { ptr, i32 } %q, 0
  %q.s = extractvalue { ptr, i32 } %q, 1
  call void @llvm.eh.begincatch(ptr %q.e, ptr null)
  call i32 @say(i32 3)
  call void @llvm.eh.endcatch()
  br label %re
re:
  call x86_stdcallcc void @_CxxThrowException(ptr null, ptr null)
  unreachable
done:
  ret i32 0
}
