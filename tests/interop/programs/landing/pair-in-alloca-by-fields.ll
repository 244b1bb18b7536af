; The pair is stored whole and read field by field.
;> -> 0
;> -> 1
;> escapes
;> escapes
define i32 @test(i32 %kind) personality ptr @__CxxFrameHandler3 {
entry:
  %slot = alloca { ptr, i32 }
  invoke void @throw(i32 %kind) to label %done unwind label %pad
pad:
  %p = landingpad { ptr, i32 } catch ptr @int
  store { ptr, i32 } %p, ptr %slot
  %field = getelementptr { ptr, i32 }, ptr %slot, i32 0, i32 1
  %q.selector = load i32, ptr %field
  %id.1 = call i32 @llvm.eh.typeid.for.p0(ptr @int)
  %is.1 = icmp eq i32 %q.selector, %id.1
  br i1 %is.1, label %on.int, label %pass
on.int:
  %q.exception = load ptr, ptr %slot
  call void @llvm.eh.begincatch(ptr %q.exception, ptr null)
  call void @llvm.eh.endcatch()
  ret i32 1
pass:
  %whole = load { ptr, i32 }, ptr %slot
  resume { ptr, i32 } %whole
done:
  ret i32 0
}
