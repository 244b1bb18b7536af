; passes: lift-from-tests
; The addition moves above both tests, so that the catches are of one try.
define i32 @test(i32 %kind) personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @throw(i32 %kind) to label %done unwind label %pad
pad:
  %p = landingpad { ptr, i32 } catch ptr @int catch ptr @unsigned
  %p.exception = extractvalue { ptr, i32 } %p, 0
  %p.selector = extractvalue { ptr, i32 } %p, 1
  %id.1 = call i32 @llvm.eh.typeid.for.p0(ptr @int)
  %is.1 = icmp eq i32 %p.selector, %id.1
  br i1 %is.1, label %on.int, label %more
more:
  %sum = add i32 %kind, 1
  %id.2 = call i32 @llvm.eh.typeid.for.p0(ptr @unsigned)
  %is.2 = icmp eq i32 %p.selector, %id.2
  br i1 %is.2, label %on.unsigned, label %pass
on.int:
  call void @llvm.eh.begincatch(ptr %p.exception, ptr null)
  call void @llvm.eh.endcatch()
  ret i32 1
on.unsigned:
  call void @llvm.eh.begincatch(ptr %p.exception, ptr null)
  call void @llvm.eh.endcatch()
  ret i32 %sum
pass:
  resume { ptr, i32 } %p
done:
  ret i32 0
}

@int = external global i8
@unsigned = external global i8
declare void @throw(i32)
declare i32 @__CxxFrameHandler3(...)
declare i32 @llvm.eh.typeid.for.p0(ptr)
declare void @llvm.eh.begincatch(ptr, ptr)
declare void @llvm.eh.endcatch()
