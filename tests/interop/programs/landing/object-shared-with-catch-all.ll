; A catch shares its code with the catch-all, but alone fills the object.
;> -> 0
;> -> 100
;> -> -1
;> -> -1
define i32 @test(i32 %kind) personality ptr @__CxxFrameHandler3 {
entry:
  %obj = alloca i32
  store i32 -1, ptr %obj
  invoke void @throw(i32 %kind) to label %done unwind label %pad
pad:
  %p = landingpad { ptr, i32 } catch ptr @int catch ptr null
  %p.e = extractvalue { ptr, i32 } %p, 0
  %p.s = extractvalue { ptr, i32 } %p, 1
  call void @llvm.eh.begincatch(ptr %p.e, ptr %obj)
  %v = load i32, ptr %obj
  call void @llvm.eh.endcatch()
  ret i32 %v
done:
  ret i32 0
}
