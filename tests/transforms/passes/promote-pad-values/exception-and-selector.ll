; passes: promote-pad-values
; The selector leaves its alloca and the one it is copied to, and the program's own variable stays.
define i32 @test(i32 %kind) personality ptr @__CxxFrameHandler3 {
entry:
  %slot = alloca i32
  %copy = alloca i32
  %own = alloca i32
  store i32 %kind, ptr %own
  invoke void @throw(i32 %kind) to label %done unwind label %pad
pad:
  %p = landingpad { ptr, i32 } catch ptr @int
  %p.exception = extractvalue { ptr, i32 } %p, 0
  %p.selector = extractvalue { ptr, i32 } %p, 1
  store i32 %p.selector, ptr %slot
  %kept = load i32, ptr %slot
  store i32 %kept, ptr %copy
  %q.selector = load i32, ptr %copy
  %id.1 = call i32 @llvm.eh.typeid.for.p0(ptr @int)
  %is.1 = icmp eq i32 %q.selector, %id.1
  br i1 %is.1, label %on.int, label %pass
on.int:
  call void @llvm.eh.begincatch(ptr %p.exception, ptr null)
  call void @llvm.eh.endcatch()
  br label %done
pass:
  resume { ptr, i32 } %p
done:
  %result = load i32, ptr %own
  ret i32 %result
}

@int = external global i8
declare void @throw(i32)
declare i32 @__CxxFrameHandler3(...)
declare i32 @llvm.eh.typeid.for.p0(ptr)
declare void @llvm.eh.begincatch(ptr, ptr)
declare void @llvm.eh.endcatch()
