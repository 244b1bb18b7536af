; passes: adopt-handlers
; Both lists end with the same cleanup, so they share its funclet.
target triple = "x86_64-pc-windows-msvc"

@int = external global i8

define i32 @test(i32 %kind) personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @throw(i32 %kind) to label %next unwind label %outer
next:
  invoke void @throw(i32 %kind) to label %done unwind label %inner
inner:
  %p = landingpad { ptr, i32 } cleanup catch ptr @int
  %0 = call ptr (...) @llvm.eh.actions(i32 1, ptr @int, i32 -1, ptr @test.catch, i32 0, ptr @test.cleanup)
  indirectbr ptr %0, [label %catch.end]
outer:
  %q = landingpad { ptr, i32 } cleanup
  %1 = call ptr (...) @llvm.eh.actions(i32 0, ptr @test.cleanup)
  indirectbr ptr %1, []
done:
  ret i32 0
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
  br label %drop
drop:
  %1 = call i32 @say(i32 1)
  ret void
}

declare ptr @llvm.eh.actions(...)

define internal ptr @test.catch(ptr %0, ptr %parent.frame) {
entry:
  br label %on.int
on.int:
  ret ptr blockaddress(@test, %catch.end)
}
