; The selector is read after its catch has ended.
;> -> 0
;> -> 1
;> -> 1
;> -> 1
define i32 @test(i32 %kind) personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @throw(i32 %kind) to label %done unwind label %pad
pad:
  %p = landingpad { ptr, i32 } catch ptr null
  %p.exception = extractvalue { ptr, i32 } %p, 0
  %p.selector = extractvalue { ptr, i32 } %p, 1
  call void @llvm.eh.begincatch(ptr %p.exception, ptr null)
  call void @llvm.eh.endcatch()
  br label %after
after:
  %all = call i32 @llvm.eh.typeid.for.p0(ptr null)
  %is.all = icmp eq i32 %p.selector, %all
  %result = zext i1 %is.all to i32
  ret i32 %result
done:
  ret i32 0
}
