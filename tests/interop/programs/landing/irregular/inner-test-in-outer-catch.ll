; The inner pad's test is used when the outer catch has taken over again.
;> -> 1
;> 11 -> 1
;> 22 -> 1
;> 22 -> 1
define i32 @test(i32 %kind) personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @throw(i32 3) to label %done unwind label %pad
pad:
  %p = landingpad { ptr, i32 } catch ptr @long
  %p.e = extractvalue { ptr, i32 } %p, 0
  %p.s = extractvalue { ptr, i32 } %p, 1
  call void @llvm.eh.begincatch(ptr %p.e, ptr null)
  invoke void @throw(i32 %kind) to label %end unwind label %inner
inner:
  %q = landingpad { ptr, i32 } catch ptr @int catch ptr @unsigned catch ptr @long
  %q.e = extractvalue { ptr, i32 } %q, 0
  %q.s = extractvalue { ptr, i32 } %q, 1
  %a.id = call i32 @llvm.eh.typeid.for.p0(ptr @int)
  %a = icmp eq i32 %q.s, %a.id
  call void @llvm.eh.begincatch(ptr %q.e, ptr null)
  call void @llvm.eh.endcatch()
  %v = select i1 %a, i32 11, i32 22
  call i32 @say(i32 %v)
  br label %end
end:
  call void @llvm.eh.endcatch()
  ret i32 1
done:
  ret i32 0
}
