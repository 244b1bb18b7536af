; The catch that is being left ends only after the next has been chosen.
;> -> 1
;> escapes
;> -> 200
;> escapes
define i32 @test(i32 %kind) personality ptr @__CxxFrameHandler3 {
entry:
  %obj = alloca i32
  store i32 -1, ptr %obj
  invoke void @throw(i32 1) to label %done unwind label %pad
pad:
  %p = landingpad { ptr, i32 } catch ptr @int
  %p.e = extractvalue { ptr, i32 } %p, 0
  %p.s = extractvalue { ptr, i32 } %p, 1
  call void @llvm.eh.begincatch(ptr %p.e, ptr null)
  invoke void @throw(i32 %kind) to label %end unwind label %inner
inner:
  %q = landingpad { ptr, i32 } cleanup catch ptr @unsigned
  %q.e = extractvalue { ptr, i32 } %q, 0
  %q.s = extractvalue { ptr, i32 } %q, 1
  %a.id = call i32 @llvm.eh.typeid.for.p0(ptr @unsigned)
  %a = icmp eq i32 %q.s, %a.id
  br i1 %a, label %on, label %other
on:
  call void @llvm.eh.endcatch()
  call void @llvm.eh.begincatch(ptr %q.e, ptr %obj)
  %v = load i32, ptr %obj
  call void @llvm.eh.endcatch()
  ret i32 %v
other:
  call void @llvm.eh.endcatch()
  resume { ptr, i32 } %q
end:
  call void @llvm.eh.endcatch()
  ret i32 1
done:
  ret i32 0
}
