; One try follows another, in a function that never returns.
;> 1 2 -> 0
define i32 @test(i32 %kind) personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @throw(i32 1) to label %never unwind label %pad
never:
  unreachable
pad:
  %p = landingpad { ptr, i32 } catch ptr null
  %p.exception = extractvalue { ptr, i32 } %p, 0
  %p.selector = extractvalue { ptr, i32 } %p, 1
  call void @llvm.eh.begincatch(ptr %p.exception, ptr null)
  call i32 @say(i32 1)
  call void @llvm.eh.endcatch()
  br label %second
second:
  invoke void @throw(i32 2) to label %never unwind label %other
other:
  %q = landingpad { ptr, i32 } catch ptr null
  %q.exception = extractvalue { ptr, i32 } %q, 0
  %q.selector = extractvalue { ptr, i32 } %q, 1
  call void @llvm.eh.begincatch(ptr %q.exception, ptr null)
  call i32 @say(i32 2)
  call void @llvm.eh.endcatch()
  br label %last
last:
  call i32 (ptr, ...) @printf(ptr @result.text, i32 0)
  call void @exit(i32 0)
  unreachable
}
