target triple = "x86_64-pc-windows-msvc"

@int = external global i8

define i32 @test(i32 %kind) personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @throw(i32 %kind) to label %done unwind label %pad
pad:
  %p = landingpad { ptr, i32 } cleanup catch ptr @int
  %p.exception = extractvalue { ptr, i32 } %p, 0
  %p.selector = extractvalue { ptr, i32 } %p, 1
  %0 = call i32 @say(i32 1)
  %id.1 = call i32 @llvm.eh.typeid.for.p0(ptr @int)
  %is.1 = icmp eq i32 %p.selector, %id.1
  br label %test
on.int:
  %1 = call i32 @say(i32 2)
  br label %catch.begin
pass:
  resume { ptr, i32 } %p
done:
  ret i32 0
test:
  br i1 %is.1, label %on.int, label %pass
catch.begin:
  call void @llvm.eh.begincatch(ptr %p.exception, ptr null)
  call void @llvm.eh.endcatch()
  br label %catch.end
catch.end:
  %2 = call i32 @say(i32 3)
  ret i32 1
}

declare i32 @say(i32)
declare void @throw(i32)
declare i32 @__CxxFrameHandler3(...)
declare i32 @llvm.eh.typeid.for.p0(ptr)
declare void @llvm.eh.begincatch(ptr, ptr)
declare void @llvm.eh.endcatch()
