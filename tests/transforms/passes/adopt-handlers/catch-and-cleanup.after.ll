target triple = "x86_64-pc-windows-msvc"

@int = external global i8

define i32 @test(i32 %kind) personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @throw(i32 %kind) to label %next unwind label %0
next:
  invoke void @throw(i32 %kind) to label %done unwind label %3
done:
  ret i32 0
catch.end:
  br label %done
0:
  %1 = cleanuppad within none []
  %2 = call ptr @llvm.localaddress()
  br label %entry.1
3:
  %4 = catchswitch within none [label %5] unwind label %0
5:
  %6 = catchpad within %4 [ptr @int, i32 0, ptr null]
  %7 = call ptr @llvm.localaddress()
  br label %entry.2
entry.1:
  br label %drop
drop:
  %8 = call i32 @say(i32 1) [ "funclet"(token %1) ]
  cleanupret from %1 unwind to caller
entry.2:
  br label %on.int
on.int:
  catchret from %6 to label %catch.end
}

declare i32 @say(i32)
declare void @throw(i32)
declare i32 @__CxxFrameHandler3(...)
declare i32 @llvm.eh.typeid.for.p0(ptr)
declare void @llvm.eh.begincatch(ptr, ptr)
declare void @llvm.eh.endcatch()
declare void @test.cleanup(ptr, ptr)
declare ptr @llvm.eh.actions(...)
declare ptr @test.catch(ptr, ptr)
declare ptr @llvm.localaddress()
