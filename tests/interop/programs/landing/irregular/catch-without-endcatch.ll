; A catch returns from the function.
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
  br label %catch
catch:
  call void @llvm.eh.begincatch(ptr %p.exception, ptr null)
  ret i32 1
done:
  ret i32 0
}
