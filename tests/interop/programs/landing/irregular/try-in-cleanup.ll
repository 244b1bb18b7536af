; A cleanup catches what it throws.
;> -> 0
;> 1 2 escapes
;> 1 2 escapes
;> 1 2 escapes
define i32 @test(i32 %kind) personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @throw(i32 %kind) to label %done unwind label %pad
pad:
  %p = landingpad { ptr, i32 } cleanup
  %p.exception = extractvalue { ptr, i32 } %p, 0
  %p.selector = extractvalue { ptr, i32 } %p, 1
  invoke void @throw(i32 %kind) to label %pass unwind label %inner
inner:
  %q = landingpad { ptr, i32 } catch ptr null
  %q.exception = extractvalue { ptr, i32 } %q, 0
  %q.selector = extractvalue { ptr, i32 } %q, 1
  call void @llvm.eh.begincatch(ptr %q.exception, ptr null)
  call i32 @say(i32 1)
  call void @llvm.eh.endcatch()
  br label %pass
pass:
  call i32 @say(i32 2)
  resume { ptr, i32 } %p
done:
  ret i32 0
}
