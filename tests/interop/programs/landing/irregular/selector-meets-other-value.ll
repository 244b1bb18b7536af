; On one way in, the selector is not the pad's.
;> -> 0
;> -> 1
;> -> 1
;> -> 1
define i32 @test(i32 %kind) personality ptr @__CxxFrameHandler3 {
entry:
  %id = call i32 @llvm.eh.typeid.for.p0(ptr @int)
  %odd = and i32 %kind, 1
  invoke void @throw(i32 %odd) to label %next unwind label %pad1
next:
  invoke void @throw(i32 %kind) to label %done unwind label %pad2
pad1:
  %p = landingpad { ptr, i32 } catch ptr @int catch ptr @unsigned
  %p.e = extractvalue { ptr, i32 } %p, 0
  %p.s = extractvalue { ptr, i32 } %p, 1
  br label %ask
pad2:
  %q = landingpad { ptr, i32 } catch ptr @int catch ptr @unsigned
  %q.e = extractvalue { ptr, i32 } %q, 0
  %q.s = extractvalue { ptr, i32 } %q, 1
  br label %ask
ask:
  %r.s = phi i32 [ %p.s, %pad1 ], [ %id, %pad2 ]
  %r.e = phi ptr [ %p.e, %pad1 ], [ %q.e, %pad2 ]
  %a.id = call i32 @llvm.eh.typeid.for.p0(ptr @int)
  %a = icmp eq i32 %r.s, %a.id
  br i1 %a, label %one, label %two
one:
  call void @llvm.eh.begincatch(ptr %r.e, ptr null)
  call void @llvm.eh.endcatch()
  ret i32 1
two:
  call void @llvm.eh.begincatch(ptr %r.e, ptr null)
  call void @llvm.eh.endcatch()
  ret i32 2
done:
  ret i32 0
}
