target triple = "x86_64-pc-windows-msvc"

@int = external global i8

define i32 @test(i32 %kind) personality ptr @__CxxFrameHandler3 {
entry:
  %object = alloca i32, align 4
  call void (...) @llvm.localescape(ptr %object)
  invoke void @throw(i32 %kind) to label %done unwind label %pad
pad:
  %p = landingpad { ptr, i32 } cleanup catch ptr @int
  %0 = call ptr (...) @llvm.eh.actions(i32 0, ptr @test.cleanup, i32 1, ptr @int, i32 0, ptr @test.catch)
  %p.exception = extractvalue { ptr, i32 } %p, 0
  %p.selector = extractvalue { ptr, i32 } %p, 1
  %1 = call i32 @say(i32 1)
  %id.1 = call i32 @llvm.eh.typeid.for.p0(ptr @int)
  %is.1 = icmp eq i32 %p.selector, %id.1
  br label %test
on.int:
  call void @llvm.eh.begincatch(ptr %p.exception, ptr %object)
  %value = load i32, ptr %object, align 4
  %2 = call i32 @say(i32 %value)
  call void @llvm.eh.endcatch()
  br label %catch.end
pass:
  resume { ptr, i32 } %p
done:
  ret i32 0
test:
  br i1 %is.1, label %on.int, label %pass
catch.end:
  br label %done
}

declare i32 @say(i32)
declare void @throw(i32)
declare i32 @__CxxFrameHandler3(...)
declare i32 @llvm.eh.typeid.for.p0(ptr)
declare void @llvm.eh.begincatch(ptr, ptr)
declare void @llvm.eh.endcatch()

define internal void @test.cleanup(ptr %0, ptr %parent.frame) {
entry:
  br label %pad
pad:
  %1 = call i32 @say(i32 1)
  br label %test
test:
  ret void
}

define internal ptr @test.catch(ptr %0, ptr %parent.frame) {
entry:
  %object = call ptr @llvm.localrecover(ptr @test, ptr %parent.frame, i32 0)
  br label %on.int
on.int:
  %value = load i32, ptr %object, align 4
  %1 = call i32 @say(i32 %value)
  ret ptr blockaddress(@test, %catch.end)
}

declare ptr @llvm.eh.actions(...)
declare ptr @llvm.localrecover(ptr, ptr, i32)
declare void @llvm.localescape(...)
