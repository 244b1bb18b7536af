; One way into the catch takes the object, and the other does not.
;> -> -1
;> -> 100
;> -> -1
;> -> -1
define i32 @test(i32 %kind) personality ptr @__CxxFrameHandler3 {
entry:
  %obj = alloca i32
  store i32 -1, ptr %obj
  %z = icmp eq i32 %kind, 1
  invoke void @throw(i32 1) to label %done unwind label %pad
pad:
  %p = landingpad { ptr, i32 } catch ptr @int
  %p.e = extractvalue { ptr, i32 } %p, 0
  %p.s = extractvalue { ptr, i32 } %p, 1
  %a.id = call i32 @llvm.eh.typeid.for.p0(ptr @int)
  %a = icmp eq i32 %p.s, %a.id
  br i1 %a, label %on, label %other
other:
  resume { ptr, i32 } %p
on:
  br i1 %z, label %with, label %without
with:
  call void @llvm.eh.begincatch(ptr %p.e, ptr %obj)
  br label %out
without:
  call void @llvm.eh.begincatch(ptr %p.e, ptr null)
  br label %out
out:
  call void @llvm.eh.endcatch()
  %v = load i32, ptr %obj
  ret i32 %v
done:
  ret i32 0
}
