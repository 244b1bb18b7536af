target triple = "x86_64-pc-windows-msvc"

@int = external global i8

define i32 @test(i32 %kind) personality ptr @__CxxFrameHandler3 {
entry:
  %square.slot = alloca i32, align 4
  %kind.slot = alloca i32, align 4
  %dropped.slot = alloca i32, align 4
  %step.slot = alloca i32, align 4
  store i32 %kind, ptr %kind.slot, align 4
  store i32 1, ptr %step.slot, align 4
  invoke void @throw(i32 %kind) to label %next unwind label %pad
next:
  store i32 2, ptr %step.slot, align 4
  invoke void @throw(i32 %kind) to label %done unwind label %pad
pad:
  %p = landingpad { ptr, i32 } cleanup catch ptr @int
  %step = load i32, ptr %step.slot, align 4
  %p.exception = extractvalue { ptr, i32 } %p, 0
  %p.selector = extractvalue { ptr, i32 } %p, 1
  %dropped = call i32 @say(i32 %step)
  store i32 %dropped, ptr %dropped.slot, align 4
  %id.1 = call i32 @llvm.eh.typeid.for.p0(ptr @int)
  %is.1 = icmp eq i32 %p.selector, %id.1
  br label %test
on.int:
  call void @llvm.eh.begincatch(ptr %p.exception, ptr null)
  %kind.1 = load i32, ptr %kind.slot, align 4
  %dropped.1 = load i32, ptr %dropped.slot, align 4
  %square = mul i32 %dropped.1, %dropped.1
  store i32 %square, ptr %square.slot, align 4
  %0 = call i32 @say(i32 %kind.1)
  %1 = call i32 @say(i32 %kind.1)
  call void @llvm.eh.endcatch()
  br label %catch.end
pass:
  resume { ptr, i32 } %p
done:
  ret i32 0
test:
  br i1 %is.1, label %on.int, label %pass
catch.end:
  %square.1 = load i32, ptr %square.slot, align 4
  ret i32 %square.1
}

declare i32 @say(i32)
declare void @throw(i32)
declare i32 @__CxxFrameHandler3(...)
declare i32 @llvm.eh.typeid.for.p0(ptr)
declare void @llvm.eh.begincatch(ptr, ptr)
declare void @llvm.eh.endcatch()
