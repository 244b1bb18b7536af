; Two pads in one catch go on to different cleanups.
;> -> 0
;> 1 escapes
;> 1 escapes
;> 1 escapes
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
  invoke void @throw(i32 %kind) to label %more unwind label %first
more:
  invoke void @throw(i32 %kind) to label %end unwind label %second
end:
  call void @llvm.eh.endcatch()
  br label %done
first:
  %q = landingpad { ptr, i32 } cleanup
  call void @llvm.eh.endcatch()
  call i32 @say(i32 1)
  resume { ptr, i32 } %q
second:
  %r = landingpad { ptr, i32 } cleanup
  call void @llvm.eh.endcatch()
  call i32 @say(i32 2)
  resume { ptr, i32 } %r
done:
  ret i32 0
}
