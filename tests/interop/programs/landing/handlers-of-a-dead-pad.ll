; The first catch never reaches its endcatch, so the second pad goes after it has been outlined. The
; catch that it leaves behind holds a try with an object.
;> -> 0
;> 1 escapes
;> 2 escapes
;> 3 escapes
define i32 @test(i32 %kind) personality ptr @__CxxFrameHandler3 {
entry:
  %object = alloca i32
  invoke void @throw(i32 %kind) to label %done unwind label %first
first:
  %a = landingpad { ptr, i32 } catch ptr null
  %a.exception = extractvalue { ptr, i32 } %a, 0
  call void @llvm.eh.begincatch(ptr %a.exception, ptr null)
  call i32 @say(i32 %kind)
  br i1 true, label %again, label %first.end
again:
  call void @throw(i32 1)
  unreachable
first.end:
  call void @llvm.eh.endcatch()
  invoke void @throw(i32 %kind) to label %done unwind label %second
second:
  %b = landingpad { ptr, i32 } catch ptr null
  %b.exception = extractvalue { ptr, i32 } %b, 0
  call void @llvm.eh.begincatch(ptr %b.exception, ptr null)
  invoke void @throw(i32 1) to label %second.end unwind label %inner
inner:
  %c = landingpad { ptr, i32 } catch ptr @int
  %c.exception = extractvalue { ptr, i32 } %c, 0
  call void @llvm.eh.begincatch(ptr %c.exception, ptr %object)
  call void @llvm.eh.endcatch()
  br label %second.end
second.end:
  call void @llvm.eh.endcatch()
  ret i32 1
done:
  ret i32 0
}
