; An exception from the catch meets another cleanup than its try's.
;> -> 0
;> 2 escapes
;> 1 escapes
;> 1 escapes
define i32 @test(i32 %kind) personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @throw(i32 %kind) to label %done unwind label %pad
pad:
  %p = landingpad { ptr, i32 } cleanup catch ptr @int
  %p.exception = extractvalue { ptr, i32 } %p, 0
  %p.selector = extractvalue { ptr, i32 } %p, 1
  %id.1 = call i32 @llvm.eh.typeid.for.p0(ptr @int)
  %is.1 = icmp eq i32 %p.selector, %id.1
  br i1 %is.1, label %catch, label %drop
catch:
  call void @llvm.eh.begincatch(ptr %p.exception, ptr null)
  invoke void @throw(i32 %kind) to label %end unwind label %inner
end:
  call void @llvm.eh.endcatch()
  br label %done
inner:
  %q = landingpad { ptr, i32 } cleanup
  call void @llvm.eh.endcatch()
  call i32 @say(i32 2)
  resume { ptr, i32 } %q
drop:
  call i32 @say(i32 1)
  resume { ptr, i32 } %p
done:
  ret i32 0
}
