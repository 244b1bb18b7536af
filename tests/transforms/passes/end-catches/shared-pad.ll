; passes: end-catches
; An invoke in a catch shares the pad of one outside it, and no endcatch is called on that way.
define i32 @test(i32 %kind) personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @throw(i32 %kind) to label %try unwind label %outer
try:
  invoke void @throw(i32 %kind) to label %done unwind label %pad
pad:
  %p = landingpad { ptr, i32 } catch ptr null
  call void @llvm.eh.begincatch(ptr null, ptr null)
  invoke void @throw(i32 %kind) to label %end unwind label %outer
end:
  call void @llvm.eh.endcatch()
  br label %done
outer:
  %q = landingpad { ptr, i32 } cleanup
  call i32 @say(i32 1)
  resume { ptr, i32 } %q
done:
  ret i32 0
}

declare i32 @say(i32)
declare void @throw(i32)
declare i32 @__CxxFrameHandler3(...)
declare void @llvm.eh.begincatch(ptr, ptr)
declare void @llvm.eh.endcatch()
