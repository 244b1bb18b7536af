target triple = "x86_64-pc-windows-msvc"

define i32 @test(i32 %kind) personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @throw(i32 %kind) to label %try unwind label %outer
try:
  invoke void @throw(i32 %kind) to label %done unwind label %pad
pad:
  %p = landingpad { ptr, i32 } catch ptr null
  br label %landed
end:
  call void @llvm.eh.endcatch()
  br label %done
outer:
  %q = landingpad { ptr, i32 } cleanup
  br label %landed.1
done:
  ret i32 0
landed:
  call void @llvm.eh.begincatch(ptr null, ptr null)
  invoke void @throw(i32 %kind) to label %end unwind label %outer.1
landed.1:
  %q.1 = phi { ptr, i32 } [ %q, %outer ], [ %q.2, %1 ]
  %0 = call i32 @say(i32 1)
  resume { ptr, i32 } %q.1
outer.1:
  %q.2 = landingpad { ptr, i32 } cleanup
  br label %1
1:
  call void @llvm.eh.endcatch()
  br label %landed.1
}

declare i32 @say(i32)
declare void @throw(i32)
declare i32 @__CxxFrameHandler3(...)
declare void @llvm.eh.begincatch(ptr, ptr)
declare void @llvm.eh.endcatch()
