target triple = "x86_64-pc-windows-msvc"

@int = external global i8
@unsigned = external global i8

define i32 @test(i32 %kind) personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @throw(i32 %kind) to label %done unwind label %pad
pad:
  %p = landingpad { ptr, i32 } catch ptr @int catch ptr @unsigned
  %p.exception = extractvalue { ptr, i32 } %p, 0
  %p.selector = extractvalue { ptr, i32 } %p, 1
  %id.1 = call i32 @llvm.eh.typeid.for.p0(ptr @int)
  %is.1 = icmp eq i32 %p.selector, %id.1
  %sum = add i32 %kind, 1
  br label %test
more:
  %id.2 = call i32 @llvm.eh.typeid.for.p0(ptr @unsigned)
  %is.2 = icmp eq i32 %p.selector, %id.2
  br label %test.1
on.int:
  call void @llvm.eh.begincatch(ptr %p.exception, ptr null)
  call void @llvm.eh.endcatch()
  br label %catch.end
on.unsigned:
  call void @llvm.eh.begincatch(ptr %p.exception, ptr null)
  call void @llvm.eh.endcatch()
  br label %catch.end.1
pass:
  resume { ptr, i32 } %p
done:
  ret i32 0
test:
  br i1 %is.1, label %on.int, label %more
test.1:
  br i1 %is.2, label %on.unsigned, label %pass
catch.end:
  ret i32 1
catch.end.1:
  ret i32 %sum
}

declare void @throw(i32)
declare i32 @__CxxFrameHandler3(...)
declare i32 @llvm.eh.typeid.for.p0(ptr)
declare void @llvm.eh.begincatch(ptr, ptr)
declare void @llvm.eh.endcatch()
