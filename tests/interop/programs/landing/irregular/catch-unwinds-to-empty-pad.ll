; An exception from the catch skips the cleanup outside its try, by way of a pad that does nothing.
;> -> 1
;> escapes
;> escapes
;> escapes
define i32 @test(i32 %kind) personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @throw(i32 1) to label %done unwind label %pad
pad:
  %p = landingpad { ptr, i32 } cleanup catch ptr @int
  %p.e = extractvalue { ptr, i32 } %p, 0
  %p.s = extractvalue { ptr, i32 } %p, 1
  %a.id = call i32 @llvm.eh.typeid.for.p0(ptr @int)
  %a = icmp eq i32 %p.s, %a.id
  br i1 %a, label %on, label %other
on:
  call void @llvm.eh.begincatch(ptr %p.e, ptr null)
  invoke void @throw(i32 %kind) to label %end unwind label %inner
inner:
  %q = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %q
end:
  call void @llvm.eh.endcatch()
  ret i32 1
other:
  call i32 @say(i32 5)
  resume { ptr, i32 } %p
done:
  ret i32 0
}
