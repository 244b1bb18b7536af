; A cleanup writes to the slot before begincatch fills it.
;> -> 7
;> 7 -> 100
;> 7 escapes
;> 7 escapes
define i32 @test(i32 %kind) personality ptr @__CxxFrameHandler3 {
entry:
  %object = alloca i32
  store i32 7, ptr %object
  invoke void @throw(i32 %kind) to label %done unwind label %pad
pad:
  %p = landingpad { ptr, i32 } cleanup catch ptr @int
  %old = load i32, ptr %object
  call i32 @say(i32 %old)
  store i32 8, ptr %object
  %selector = extractvalue { ptr, i32 } %p, 1
  %id = call i32 @llvm.eh.typeid.for.p0(ptr @int)
  %is.int = icmp eq i32 %selector, %id
  br i1 %is.int, label %catch, label %pass
catch:
  call void @llvm.eh.begincatch(ptr null, ptr %object)
  call void @llvm.eh.endcatch()
  br label %done
pass:
  resume { ptr, i32 } %p
done:
  %result = load i32, ptr %object
  ret i32 %result
}
