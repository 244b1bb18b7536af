; A catch inside a cleanup calls no endcatch, and runs on into the cleanup's resume.
;> -> 0
;> 1 escapes
;> 1 escapes
;> 1 escapes
define i32 @test(i32 %kind) personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @throw(i32 %kind) to label %done unwind label %pad
pad:
  %p = landingpad { ptr, i32 } cleanup
  invoke void @throw(i32 1) to label %pass unwind label %inner
inner:
  landingpad { ptr, i32 } catch ptr null
  call void @llvm.eh.begincatch(ptr null, ptr null)
  call i32 @say(i32 1)
  br label %pass
pass:
  resume { ptr, i32 } %p
done:
  ret i32 0
}
