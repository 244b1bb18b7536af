; The front end's own escaped slots keep their numbers.
;> 42 -> 42
;> 42 142 -> 142
;> 42 escapes
;> 42 escapes
define void @peek(ptr %frame) {
  %slot = call ptr @llvm.localrecover(ptr @test, ptr %frame, i32 1)
  %value = load i32, ptr %slot
  call i32 @say(i32 %value)
  ret void
}
define i32 @test(i32 %kind) personality ptr @__CxxFrameHandler3 {
entry:
  %object = alloca i32
  %unused = alloca i32
  %shared = alloca i32
  call void (...) @llvm.localescape(ptr %unused, ptr %shared)
  store i32 42, ptr %shared
  %frame = call ptr @llvm.localaddress()
  call void @peek(ptr %frame)
  invoke void @throw(i32 %kind) to label %done unwind label %pad
pad:
  %p = landingpad { ptr, i32 } catch ptr @int
  %p.exception = extractvalue { ptr, i32 } %p, 0
  %p.selector = extractvalue { ptr, i32 } %p, 1
  %id.1 = call i32 @llvm.eh.typeid.for.p0(ptr @int)
  %is.1 = icmp eq i32 %p.selector, %id.1
  br i1 %is.1, label %on.int, label %pass
on.int:
  call void @llvm.eh.begincatch(ptr %p.exception, ptr %object)
  %value = load i32, ptr %object
  %old = load i32, ptr %shared
  %sum = add i32 %old, %value
  store i32 %sum, ptr %shared
  %parent = call ptr @llvm.localaddress()
  call void @peek(ptr %parent)
  call void @llvm.eh.endcatch()
  br label %done
pass:
  resume { ptr, i32 } %p
done:
  %result = load i32, ptr %shared
  ret i32 %result
}
